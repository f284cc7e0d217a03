-- Keeps the prose that is true of the data, and marks the places of its figures and tables.
local results = dofile(quarto.project.directory .. "/report/filters/results.lua")
local is_html, is_word = results.format == "html", results.format == "docx"

-- The study's about.qmd. Its section "Earlier work" goes to one place, and the rest to another.
local function include(div)
  local wanted = div.classes:includes("earlier-work")
  if not (wanted or div.classes:includes("about")) then return nil end
  local about = results.index.book.about and results.read(results.index.book.about)
  local earlier = false
  return pandoc.read(about or "").blocks:filter(function(block)
    if block.t == "Header" and block.level <= 2 then earlier = block.identifier == "earlier-work" end
    return earlier == wanted
  end)
end

-- On the site each term heads a section, which the search ranks above a mention.
local function head_terms(div)
  if not div.classes:includes("glossary") then return nil end
  local blocks = pandoc.Blocks({})
  for _, entry in ipairs(div.content) do
    if is_html and entry.t == "Para" and entry.content[1].t == "Strong" then
      local term = pandoc.utils.stringify(entry.content:remove(1)):gsub("%.$", "")
      local id = "term-" .. term:lower():gsub("[%s%p]+", "-")
      blocks:insert(pandoc.Header(2, term, { id = id, class = "term unnumbered unlisted" }))
    end
    blocks:insert(entry)
  end
  return blocks
end

-- Quarto would do this too, but it takes a further pass over a page that has any shortcode left.
local function expand_value(span)
  local name = results.value_named(span)
  return name and results.value(name)
end

-- Figures and tables ---------------------------------------------------------------------------

local function typst(code) return pandoc.RawBlock("typst", code) end

local function slot(kind, name)
  return pandoc.Div({}, { class = "result-slot", kind = kind, result = name })
end

local function picture(name)
  local folder = is_html and quarto.project.offset or "/" .. results.folder .. "/public"
  local image = pandoc.Image({}, folder .. "/results/" .. name .. ".svg")
  image.attributes = { result = name, width = "100%" }
  return pandoc.Para(image)
end

local function beside_its_picture(finding)
  local name, words = finding.attributes.picture, pandoc.Div(finding.content)
  if results.find("figure", name).reason then return words end
  if is_word then return pandoc.Div({ words, picture(name) }) end
  if not is_html then
    return pandoc.Div({ typst("#headline(["), words, typst("], ["), picture(name), typst("])") })
  end
  return pandoc.Div({ words, pandoc.Div({ picture(name), slot("links", name) }) }, { class = "headline" })
end

local function is_finding(block) return block.t == "Div" and block.classes:includes("finding") end

local function choose_headlines(div)
  if not div.classes:includes("headlines") then return nil end
  local chosen, pictured = pandoc.List(), {}
  for _, finding in ipairs(div.content:filter(is_finding)) do
    local name = finding.attributes.picture
    if not pictured[name] and #chosen < tonumber(div.attributes.most) then
      chosen:insert(beside_its_picture(finding))
    end
    pictured[name] = true
  end
  return chosen
end

local function place_exhibit(div)
  if is_finding(div) then return div.content end
  local kind = div.attributes.figure and "figure" or div.attributes.table and "table"
  if not kind then return nil end
  local name = div.attributes[kind]
  div.attributes[kind] = nil
  if kind == "figure" then
    div.content:insert(1, picture(name))
  else
    -- For Word, Quarto strips the outermost div.
    div.content:insert(1, is_word and pandoc.Div(slot("table", name)) or slot("table", name))
  end
  if is_html then return pandoc.Div({ div, slot("links", name) }, { class = "exhibit" }) end
  return pandoc.Div({ typst("#exhibit["), div, typst("]") }, { class = "exhibit" })
end

local function set_side_by_side(div)
  if not div.attributes["layout-ncol"] then return nil end
  local all_ours = true
  for _, child in ipairs(div.content) do
    all_ours = all_ours and child.t == "Div" and child.classes:includes("exhibit")
  end
  if not all_ours then return nil end
  if is_html then return pandoc.Div(div.content, { class = "side-by-side" }) end
  if is_word then return div.content end
  local blocks = pandoc.Blocks({ typst("#side-by-side(") })
  for _, child in ipairs(div.content) do
    blocks:extend({ typst("["), child.content[2], typst("],") })
  end
  blocks:insert(typst(")"))
  return blocks
end

local function unwrap(div)
  if div.classes:includes("exhibit") then return div.content end
end

-- So that a page, and the figures at its head, do not come between a sentence and its equation.
local function keep_with_equation(blocks)
  for i = #blocks, 2, -1 do
    local first = blocks[i].t == "Para" and blocks[i].content[1]
    if first and first.t == "Math" and first.mathtype == "DisplayMath" and blocks[i - 1].t == "Para" then
      blocks:insert(i, typst("]"))
      blocks:insert(i - 1, typst("#block(sticky: true, width: 100%)["))
    end
  end
  return blocks
end

function Pandoc(doc)
  results.open(doc.meta)
  local sections = dofile(results.root .. "/report/filters/sections.lua")(results)
  local link_claims = dofile(results.root .. "/report/filters/claims.lua")(results, sections)
  local link_downloads = dofile(results.root .. "/report/filters/downloads.lua")(results)
  local blocks = sections.supported(doc.blocks:walk({ Div = include }))
  blocks = sections.account_for_absent(blocks):walk({ Div = choose_headlines })
  blocks = link_downloads(link_claims(blocks)):walk({ Div = head_terms, Span = expand_value })
  blocks = blocks:walk({ Div = function(div) return place_exhibit(div) or set_side_by_side(div) end })
  doc.blocks = is_html and blocks or keep_with_equation(blocks:walk({ Div = unwrap }))
  if results.index.book.simulated then
    doc.meta.simulated = true
    if is_html then
      quarto.doc.include_text("before-body", '<p class="simulated"><strong>Simulated data.</strong> '
        .. "Nothing on this page describes a real place.</p>")
    elseif is_word then
      doc.meta.subtitle = "Simulated data: nothing here describes a real place."
    end
  end
  return doc
end
