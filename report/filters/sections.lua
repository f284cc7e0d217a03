-- Which passages and sections the data support, and the list of those that they do not.
return function(results)
  local M = {}

  -- True, false, or nil for a claim that could not be checked.
  local function truth(name)
    local claim = results.index.claim[name]
    if claim then return claim.holds end
    return results.find(name:find("%..*%.") and "values" or "step", name).reason == nil
  end

  -- Marks the end of a passage's first paragraph with the claims that it rests on; see claims.lua.
  local function mark(passage, claims)
    local words = passage.t == "Span" and passage or passage.content:find_if(function(block) return block.t == "Para" end)
    if words and #claims > 0 then words.content:insert(pandoc.Span({}, { claims = table.concat(claims, " ") })) end
  end

  local function keep_if_true(element)
    if not element.classes:includes("claim") then return nil end
    if not (element.attributes.when or element.attributes.unless) then
      results.fail('A claim needs when="..." or unless="...".')
    end
    local keep, claims = true, pandoc.List()
    for attribute, wanted in pairs({ when = true, unless = false }) do
      for name in (element.attributes[attribute] or ""):gmatch("%S+") do
        keep = truth(name) == wanted and keep
        if results.index.claim[name] then claims:insert(name) end
      end
    end
    mark(element, claims)
    local picture = keep and element.attributes.picture
    if picture then return pandoc.Div(element.content, { class = "finding", picture = picture }) end
    return keep and element.content or {}
  end

  local function reason_required(names)
    local reason
    for name in (names or ""):gmatch("%S+") do reason = reason or results.find("step", name).reason end
    return reason
  end

  local function reason_lacking(blocks)
    local reason
    local function look_up(kind, name)
      if name then reason = reason or results.find(kind, name).reason end
    end
    blocks:walk({
      Div = function(div)
        look_up("figure", div.attributes.figure)
        look_up("table", div.attributes.table)
      end,
      Span = function(span) look_up("values", results.value_named(span)) end,
      RawInline = function(raw) look_up("values", raw.format == "value" and raw.text) end,
    })
    return reason
  end

  -- In the PDF the chapters arrive joined, with Quarto's own marks between them.
  local function is_chapter_mark(block)
    if block.t == "Div" then -- on the site, a page's navigation follows its last section
      return block.classes:includes("quarto-book-part") or block.identifier:find("^quarto%-")
    end
    local raw = block.t == "Para" and block.content[1] or block
    return (raw.t == "RawBlock" or raw.t == "RawInline") and raw.text:find("quarto%-file%-metadata")
  end

  local function split(blocks)
    local sections = pandoc.List({ { body = pandoc.Blocks({}) } })
    for _, block in ipairs(blocks) do
      if block.t == "Header" or is_chapter_mark(block) then
        sections:insert({ start = block, body = pandoc.Blocks({}) })
      else
        sections[#sections].body:insert(block)
      end
    end
    return sections
  end

  -- The source of each chapter, whether or not it is rendered. A page of the site sees only itself.
  local function source(path, folder)
    return ("\n" .. (results.read(path) or "")):gsub("{{<%s*include%s+(%S+)%s*>}}", function(name)
      return source(name:match("^/(.*)") or folder .. name, folder)
    end) .. "\n"
  end
  local chapters, paths = pandoc.List(), pandoc.List()
  local in_order = (results.read(".quarto/front-matter.yml") or ""):match('"chapters": %b[]') or ""
  for path in (in_order .. (results.read("_quarto-report.yml") or "")):gsub("#[^\n]*", ""):gmatch("[%w_./-]+%.qmd") do
    if not paths:includes(path) then
      paths:insert(path)
      chapters:insert(source(path, path:match(".*/") or ""))
    end
  end
  -- The bulletin has none of the report's results, and passes over what it leaves out.
  local is_bulletin = results.edition == "bulletin"
  local book = is_bulletin and "" or table.concat(chapters)
  local has_list = is_bulletin or book:find("{#sec-left-out", 1, true)

  -- What is true of the data, and the heading and reason of each section that is not there. A book
  -- with no list of those gives each reason under its heading, as any book does for a chapter.
  function M.supported(blocks)
    local kept, left_out, dropping_below = pandoc.Blocks({}), pandoc.List(), nil
    for _, section in ipairs(split(blocks:walk({ Div = keep_if_true, Span = keep_if_true }))) do
      local header = section.start and section.start.t == "Header" and section.start
      if not (header and dropping_below and header.level > dropping_below) then
        local required = header and reason_required(header.attributes.requires)
        local reason = required or reason_lacking(section.body)
        local whole = reason and has_list and header and header.level > 1
        dropping_below = (required or whole) and header.level
        if header then header.attributes.requires = nil end
        if dropping_below then left_out:insert({ header = header, reason = reason }) end
        if not whole then
          if section.start then kept:insert(section.start) end
          local stub = reason and pandoc.Div(pandoc.Para(results.plain(reason)), { class = "not-computed" })
          kept:extend(stub and { stub } or section.body)
        end
      end
    end
    return kept, left_out
  end

  -- A chapter's headings, the marks of its claims, and a div for each section that it leaves out.
  local function make_outline(chapter, path)
    -- One chapter at a time, and with no brackets added: Pandoc looks far ahead at each.
    local marked = chapter:gsub("{{<%s*value%s+([%w_.]+)%s*>}}", "`%1`{=value}")
    local kept, left_out = M.supported(pandoc.read(marked, "markdown-yaml_metadata_block").blocks)
    local blocks = left_out:map(function(section) return pandoc.Div(section.header, { reason = section.reason }) end)
    kept:walk({
      traverse = "topdown",
      Header = function(header)
        header.attributes.path = path
        blocks:insert(header)
      end,
      Span = function(span) if span.attributes.claims then blocks:insert(pandoc.Plain(span)) end end,
    })
    return pandoc.write(pandoc.Pandoc(blocks), "json")
  end

  -- Those of the whole book. Each is kept, so that an edit to one chapter has no other read again.
  local function outlines()
    local blocks, shared = pandoc.Blocks({}), results.index.digest .. results.read("report/filters/sections.lua")
    for i, chapter in ipairs(chapters) do
      local name = "_results/" .. results.edition .. "/outline-" .. i
      local key = pandoc.utils.sha1(shared .. tostring(has_list ~= nil) .. paths[i] .. chapter)
      local json = (results.read(name) or ""):match("^(.*)" .. key .. "$")
      if not json then
        json = make_outline(chapter, paths[i])
        local file <close> = assert(io.open(results.root .. "/" .. name, "wb"))
        file:write(json, key) -- last, so that half a file has none
      end
      blocks:extend(pandoc.read(json, "json").blocks)
    end
    return blocks
  end

  local function is_left_out(block) return block.t == "Div" end

  -- The headings and claims that the book prints, with each chapter's path on its heading.
  function M.whole_book() return outlines():filter(function(block) return not is_left_out(block) end) end

  function M.chapter_with(text)
    local _, i = chapters:find_if(function(chapter) return chapter:find(text, 1, true) end)
    return not is_bulletin and paths[i] or nil
  end

  -- Each reason once, after all the sections that it kept out.
  local function left_out_list()
    local sections = pandoc.List()
    for _, div in ipairs(outlines():filter(is_left_out)) do
      sections:insert({ header = div.content[1], reason = div.attributes.reason })
    end
    local reasons, titles = pandoc.List(), {}
    for _, chapters_first in ipairs({ true, false }) do
      for _, section in ipairs(sections:filter(function(s) return (s.header.level == 1) == chapters_first end)) do
        local reason, title = section.reason, section.header.content
        if titles[reason] then
          titles[reason]:extend({ pandoc.Str(";"), pandoc.Space() })
        else
          reasons:insert(reason)
          titles[reason] = pandoc.Inlines({})
        end
        titles[reason]:extend(chapters_first and { pandoc.Strong(title) } or title)
      end
    end
    if #reasons == 0 then return pandoc.Para("None.") end
    return pandoc.BulletList(reasons:map(function(reason)
      return { pandoc.Para(titles[reason] .. { pandoc.LineBreak(), pandoc.Emph(results.plain(reason)) }) }
    end))
  end

  -- The labels of the headings that lack what they require, and of those under them.
  local absent, below = {}, nil
  for marks, rest in (has_list and book or ""):gmatch("\n(#+) ([^\n]*)") do
    if not (below and #marks > below) then below = reason_required(rest:match('requires="(.-)"')) and #marks end
    absent[rest:match("{#([%w_-]+)") or ""] = below
  end

  local function is_answered(item)
    local answered = true
    item:walk({ Cite = function(cite) answered = answered and not absent[cite.citations[1].id] end })
    return answered
  end

  -- Fills the list, drops the questions of absent chapters, and sends other references to the list.
  function M.account_for_absent(blocks)
    return blocks:walk({
      Div = function(div)
        if div.classes:includes("left-out") then return left_out_list() end
        if not div.classes:includes("questions") then return nil end
        return div.content:walk({
          BulletList = function(list) return pandoc.BulletList(list.content:filter(is_answered)) end,
        })
      end,
    }):walk({
      Cite = function(cite)
        for _, citation in ipairs(cite.citations) do
          if absent[citation.id] then citation.id = "sec-left-out" end
        end
        return cite
      end,
    })
  end

  return M
end
