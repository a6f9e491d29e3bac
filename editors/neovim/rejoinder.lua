-- Starts Rejoinder for Inform 7 files. Copy this file into Neovim's `plugin` folder.

---@type table<string, integer>
local clients = {}

---Saves, and then runs a command in a terminal on the story that the current buffer belongs to.
---@param arguments string[]
local function run(arguments)
  vim.cmd("silent! wall")
  local story = vim.api.nvim_buf_get_name(0):gsub("%.materials[/\\].*$", ".inform")
  vim.cmd("botright new")
  vim.fn.termopen(vim.list_extend(vim.list_extend({ "rejoinder" }, arguments), { "--", story }))
end

vim.api.nvim_create_user_command("RejoinderBuild", function() run({ "build" }) end, {})
vim.api.nvim_create_user_command("RejoinderPlay", function()
  run({ "watch", "--play" })
  vim.cmd("startinsert")
end, {})

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = { "*.ni", "*.i7", "*.i7x" },
  ---@param event { buf: integer }
  callback = function(event)
    vim.bo[event.buf].filetype = "inform7"
    -- Tables and indented blocks need real tabs.
    vim.bo[event.buf].expandtab = false
    local root = vim.fn.getcwd()
    local config = { name = "rejoinder", cmd = { "rejoinder", "lsp" }, root_dir = root }
    if vim.lsp.start then
      vim.lsp.start(config, { bufnr = event.buf })
    else
      clients[root] = clients[root] or vim.lsp.start_client(config)
      vim.lsp.buf_attach_client(event.buf, clients[root])
    end
  end,
})
