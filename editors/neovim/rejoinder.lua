-- Starts Rejoinder for Inform 7 files. Copy this file into Neovim's `plugin` folder.

---@type table<string, integer>
local clients = {}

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
