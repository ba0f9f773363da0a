// Sets the nodes that `layout.py` makes. All text arrives as JSON data, so none of it is markup.
#let data = json(bytes(sys.inputs.data))
#let pt(value) = if value == none { auto } else if value == "rest" { 1fr } else { value * 1pt }
#let paint(colour) = if colour != none { rgb(colour) }
#let aligns = (left: left, center: center, right: right)

// Typst lets a word run over the margin, so one that is too wide may break anywhere.
#let breakable(word, node) = if word.len() * node.size <= node.width { word } else {
  context if measure(word).width <= pt(node.width) { word } else { word.clusters().map(box).join() }
}

#let paragraph(node) = {
  let above = node.leading / 2 + 0.33 * node.size
  set text(size: pt(node.size), fill: paint(node.colour), dir: if node.is_rtl { rtl } else { ltr })
  set text(weight: if node.bold { 700 } else { 400 }, style: if node.italic { "oblique" } else { "normal" })
  set text(top-edge: pt(above), bottom-edge: pt(above - node.leading))
  set align(aligns.at(node.align))
  let plain(words) = words.split(" ").map(word => breakable(word, node)).join(" ")
  let run(each) = {
    set text(weight: 700) if each.bold
    set text(style: "oblique") if each.italic
    if each.icon == none { plain(each.words) } else {
      // An icon stays on one line with a short phrase, or else with its first word.
      let is_short = each.words.len() * node.size * 1.2 <= node.width
      let (first, ..rest) = if is_short { (each.words,) } else { each.words.split(" ") }
      let icon = box(width: 1.15em, height: 0.8em, place(image(bytes(each.icon), width: 0.95em, height: 0.95em)))
      if first.len() * node.size > node.width { icon + plain(first) } else { box(icon + first) }
      plain(("", ..rest).join(" "))
    }
  }
  let line(words) = if type(words) == str { plain(words) } else { words.map(run).join() }
  block(width: if node.align == "left" { auto } else { pt(node.width) }, node.lines.map(line).join(linebreak()))
}

#let draw(node) = {
  let kind = node.kind
  if kind == "text" { paragraph(node) }
  else if kind == "space" { v(pt(node.height)) }
  else if kind == "new page" { pagebreak(weak: true) }
  else if kind == "room" { block(breakable: false, height: pt(node.height)); v(pt(-node.height)) }
  else if kind == "stack" { node.children.map(draw).join() }
  else if kind == "block" {
    block(width: 100%, sticky: node.is_sticky, breakable: false, node.children.map(draw).join())
  }
  else if kind == "inline" { block(node.children.map(each => box(draw(each))).join(h(11pt, weak: true))) }
  else if kind == "box" { block(width: pt(node.width), height: pt(node.height), fill: paint(node.colour)) }
  else if kind == "panel" {
    block(
      width: pt(node.width), height: pt(node.height), inset: pt(node.inset), breakable: false,
      fill: paint(node.fill), stroke: if node.stroke != none { 0.9pt + paint(node.stroke) },
      radius: pt(node.radius), clip: node.radius > 0, node.children.map(draw).join(),
    )
  }
  else if kind == "columns" { columns(2, gutter: pt(node.gap), node.children.map(draw).join()) }
  else if kind == "at" {
    place(top + left, dx: pt(node.x), dy: pt(node.y), rotate(node.turn * 1deg, reflow: true, draw(node.child)))
  }
  else if kind == "picture" {
    let picture = image(bytes(node.svg), width: pt(node.width + 2 * node.bleed))
    block(width: pt(node.width), height: pt(node.height), breakable: false,
      place(top + left, dx: pt(-node.bleed), dy: pt(-node.bleed),
        box(width: pt(node.width + 2 * node.bleed), height: pt(node.height + 2 * node.bleed), picture)))
  }
  else if kind == "grid" {
    let cell(each) = grid.cell(
      breakable: each.is_long,
      align: if each.is_centred { center + horizon } else { auto },
      fill: if each.is_hatched {
        tiling(size: (4pt, 4pt), line(start: (0%, 100%), end: (100%, 0%), stroke: 0.6pt + paint(each.fill)))
      } else { paint(each.fill) },
      inset: (x: pt(node.indent), y: pt(node.padding)),
      {
        if each.outline != none {
          place(center + horizon, rect(width: 100% - 2pt, height: 100% - 2pt, stroke: 2pt + paint(each.outline)))
        }
        draw(each.body)
      },
    )
    let rule = if node.rule != none { 0.5pt + paint(node.rule) }
    grid(
      columns: node.widths.map(pt),
      rows: node.heights.map(pt),
      column-gutter: pt(node.gap),
      stroke: if node.is_boxed { rule },
      ..if node.header.len() > 0 { (grid.header(..node.header.map(cell), grid.hline(stroke: rule)),) },
      ..node.rows.map(row => (..row.map(cell), grid.hline(stroke: rule))).flatten(),
    )
  }
}

#set document(title: data.title, date: none)
#set text(font: data.font, hyphenate: false, ligatures: false, overhang: false)
#set par(leading: 0pt, spacing: 0pt)
#set block(spacing: 0pt)
#let (across, above, below) = data.margins.map(pt)
#set page(
  width: pt(data.width),
  height: pt(data.height),
  margin: (x: across, top: above, bottom: below),
  fill: white,
  footer-descent: 18pt,
  footer: if data.footer != none {
    let (rule, name, facts) = data.footer
    draw(rule)
    v(4pt)
    context {
      let number = "Page " + str(here().page()) + " of " + str(counter(page).final().first())
      let lines = ((..facts.lines, number).join(" · "),)
      grid(columns: (1fr, auto), column-gutter: 18pt, draw(name), draw((..facts, lines: lines)))
    }
  },
)

#for node in data.nodes { draw(node) }
#context [#metadata(data.measured.map(node => {
  measure(draw(node), width: pt(data.width)).values().map(length => length.pt())
})) <sizes>]
#context [#metadata(counter(page).final().first()) <pages>]
