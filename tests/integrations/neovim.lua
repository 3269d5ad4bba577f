-- Works on a copy of fixtures/shop through Neovim's own client, as a person would. No buffer is ever saved.

local SETTINGS = "src/main/resources/application.yml"
local LISTENERS = "src/main/java/com/example/shop/Shop.java"
local TOPICS = "src/main/java/com/example/shop/Topics.java"
local PATIENCE_MS = 20000

local exit_status
local client = vim.lsp.start_client({
  name = "kafkalint",
  cmd = { os.getenv("KAFKALINT"), "lsp" },
  root_dir = vim.fn.getcwd(),
  on_exit = function(status) exit_status = status end,
})

local function await(what, condition) assert(vim.wait(PATIENCE_MS, condition, 10), "never came: " .. what) end

local function open(path)
  vim.cmd("hide edit " .. path)
  vim.lsp.buf_attach_client(0, client)
end

local function diagnostic(path, rule)
  for _, found in ipairs(vim.diagnostic.get(vim.fn.bufadd(path))) do
    if found.code == rule then return found end
  end
end

local function await_diagnostic(path, rule)
  await(rule, function() return diagnostic(path, rule) ~= nil end)
  return diagnostic(path, rule)
end

local function await_clean(path, rule)
  await("the end of " .. rule, function() return diagnostic(path, rule) == nil end)
end

local function go_to(text) assert(vim.fn.search("\\V" .. text, "cw") > 0, text) end

local function replace(old, new)
  go_to(old)
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, column + #old, vim.split(new, "\n"))
end

local function ask(method, params)
  return assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, PATIENCE_MS))[client].result
end

local function at_cursor() return vim.lsp.util.make_position_params(0, "utf-16") end

local function expect(text, part) assert(text:find(part, 1, true), ("%q is not in %q"):format(part, text)) end

local function step(name, body)
  local passed, failure = pcall(body)
  if passed then return end
  io.stderr:write(name, ": ", failure, "\n")
  vim.cmd("cquit")
end

step("unopened files have diagnostics", function()
  expect(await_diagnostic(LISTENERS, "range-imbalance").message, 'group "ledger"')
end)

step("unsaved text is judged in UTF-16", function()
  open(SETTINGS)
  await_diagnostic(SETTINGS, "buffer-memory-below-batch-size")
  replace("buffer-memory: 8KB", '{ client-id: "😀é日", buffer-memory: 64MB }')
  await_clean(SETTINGS, "buffer-memory-below-batch-size")
  replace("64MB", "2KB")
  local found = await_diagnostic(SETTINGS, "buffer-memory-below-batch-size")
  assert(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) == "2KB")
end)

step("an edit refreshes other files", function()
  open(TOPICS)
  replace("(PAYMENTS).partitions(3)", "(PAYMENTS).partitions(4)")
  await_clean(LISTENERS, "range-imbalance")
  replace("(PAYMENTS).partitions(4)", "(PAYMENTS).partitions(5)")
  await_diagnostic(LISTENERS, "range-imbalance")
end)

step("hover shows values and assignments", function()
  open(SETTINGS)
  go_to("buffer-memory")
  local hover = ask("hover", at_cursor()).contents.value
  expect(hover, "Default: `33554432`")
  expect(hover, "`2048`, from `application.yml:7`")
  open(LISTENERS)
  go_to('KafkaListener(id = "ledger"')
  expect(ask("hover", at_cursor()).contents.value, "consumer 0  payments 0 1 2  refunds 0 1\n")
end)

step("a topic leads to its declaration and back", function()
  local function holds(locations, path)
    return #vim.tbl_filter(function(place) return vim.endswith(place.uri, path) end, locations) > 0
  end
  open(LISTENERS)
  go_to("Topics.\\zsPAYMENTS")
  assert(holds(ask("definition", at_cursor()), TOPICS))
  open(TOPICS)
  go_to("name(\\zsPAYMENTS")
  assert(holds(ask("references", vim.tbl_extend("error", at_cursor(), { context = { includeDeclaration = true } })), LISTENERS))
end)

step("a completion is applied", function()
  open(SETTINGS)
  replace("    producer:", "    consumer:\n      isolation-level: read_c \n    producer:")
  go_to("read_c\\zs ")
  local items = vim.tbl_filter(function(item) return item.label == "READ_COMMITTED" end, ask("completion", at_cursor()))
  vim.lsp.util.apply_text_edits({ items[1].textEdit }, vim.fn.bufnr(), "utf-16")
  expect(vim.fn.getline("."), "isolation-level: READ_COMMITTED ")
end)

local function apply_action(title)
  local params = vim.lsp.util.make_range_params(0, "utf-16")
  params.context = { diagnostics = {} }
  local actions = vim.tbl_filter(function(action) return action.title:find(title) end, ask("codeAction", params))
  vim.lsp.util.apply_workspace_edit(assert(actions[1], title).edit, "utf-16")
end

step("quick fixes end their findings", function()
  replace("buffer-memory", "bufer-memory")
  await_diagnostic(SETTINGS, "unknown-spring-property")
  apply_action("buffer%-memory")
  expect(vim.fn.getline("."), '"😀é日", buffer-memory: 2KB')
  await_diagnostic(SETTINGS, "buffer-memory-below-batch-size")
  apply_action("^Ignore buffer")
  await_clean(SETTINGS, "buffer-memory-below-batch-size")
end)

step("changes on disk are seen", function()
  vim.fn.writefile({ "linger.ms=soon" }, "producer.properties")
  vim.lsp.get_client_by_id(client).notify("workspace/didChangeWatchedFiles", {
    changes = { { uri = vim.uri_from_fname(vim.fn.getcwd() .. "/producer.properties"), type = 1 } },
  })
  await_diagnostic("producer.properties", "invalid-value")
end)

step("the server exits cleanly", function()
  vim.lsp.stop_client(client)
  await("the exit", function() return exit_status ~= nil end)
  assert(exit_status == 0)
end)

io.stderr:write("every step passed\n")
vim.cmd("qall!")
