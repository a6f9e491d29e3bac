-- Drives the server from headless Neovim: opens the demo, types a mistake, jumps to a definition, and plays.

---@param what string
---@param holds fun(): boolean
local function await(what, holds)
  assert(vim.wait(60000, holds, 20), "gave up waiting for " .. what)
end

---@return table[]
local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local passed, reason = pcall(function()
  vim.cmd("edit testdata/Harbour.inform/Source/story.ni")
  vim.cmd([[execute "normal! Go\<CR>The foghorn rule response (Q) is \"Hush.\""]])
  await("the mistake", function() return #errors() == 1 and errors()[1].code == "unknown-response" end)
  assert(errors()[1].lnum == vim.fn.line("$") - 1, "the mistake is on another line")

  vim.cmd("normal! 0fQrA0w")
  await("the mistake to clear", function() return #errors() == 0 end)
  vim.lsp.buf.definition()
  await("the jump", function() return vim.fn.expand("%:t") == "Foghorn.i7x" end)
  assert(vim.api.nvim_get_current_line():find("foghorn rule translates"), "the jump went astray")

  -- The edits above are not to be saved.
  vim.cmd("bwipeout! story.ni")
  vim.cmd("RejoinderPlay")
  await("the story", function() return vim.fn.search("^Quay", "nw") > 0 end)
end)

io.stdout:write(passed and "neovim: 1 passed, 0 failed\n" or tostring(reason) .. "\n")
vim.cmd(passed and "qall!" or "cquit")
