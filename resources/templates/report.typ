// Lays out the data that reports/pages.py describes. Strings are never evaluated as markup.
#let report = json(bytes(sys.inputs.report))
#let colour(name) = rgb(report.colours.at(name))
#let rule = 0.4pt + colour("border")

#set document(title: report.title, author: if report.author == "" { () } else { report.author })
#set text(font: "DejaVu Sans", size: 8.5pt, lang: report.language, fill: colour("ink"), ligatures: false)
#set par(leading: 0.55em, spacing: 0.85em)
#set block(spacing: 9pt)
// Which model a page goes on about, where its heading is on an earlier page.
#let subject = state("subject", "")
#set page(
  header: context {
    let next = query(selector(heading).after(here())).map(it => it.location().position())
    let opens-page = next.len() > 0 and next.first().page == here().page() and next.first().y < 24mm
    if not opens-page { text(size: 7pt, fill: colour("muted"), subject.get()) }
  },
  paper: "a4",
  margin: (x: 17mm, top: 17mm, bottom: 18mm),
  footer: context text(size: 7pt, fill: colour("muted"), {
    report.footer
    h(1fr)
    report.page_of
      .replace("{page}", str(counter(page).get().first()))
      .replace("{pages}", str(counter(page).final().first()))
  }),
)
#show heading.where(level: 1): set text(size: 13pt, fill: colour("accent"))
#show heading.where(level: 1): set block(above: 18pt, below: 9pt)
#show heading.where(level: 2): set text(size: 11pt)
#show heading.where(level: 2): set block(above: 14pt, below: 8pt)

#let long-number = regex("^[(−]?\\d{1,3}([,\u{a0}]\\d{3}){2,}|^\\(?0[.,]\\d+[.,;:)]*$")
// A long run with no space may break anywhere, unless it is a number. Boxes add no character to the text.
#let wrapped(string, longest: 24) = if string.len() <= longest { string } else {
  string.split(" ").map(word => {
    let letters = word.clusters()
    if letters.len() <= longest or (letters.len() < 55 and word.contains(long-number)) { word } else { letters.chunks(2).map(it => if "\n" in it { it.join() } else { box(it.join()) }).join() }
  }).join(" ")
}
// A number is never broken, and never runs into its neighbour: it shrinks to its room.
#let fitted(string) = layout(room => {
  let widest = calc.max(..string.split(regex("[– ]")).map(it => measure(it + "–").width))
  text(size: 1em * calc.min(1, room.width / widest), string)
})
#let is-long(cell) = cell.numeric and cell.text.len() > 8
#let small(string) = text(size: 7pt, fill: colour("muted"), wrapped(string))
#let caption(string) = if string != "" { block(sticky: true, above: 12pt, below: 6pt, strong(wrapped(string))) }

#let paragraph(it, lead: "ink") = {
  let body = if it.opening != "" { strong(it.opening) + " " } + wrapped(it.text)
  if it.tone == "heading" { caption(it.text) }
  else if it.tone == "lead" { block(sticky: true, text(size: if lead == "ink" { 9.5pt } else { 12pt }, weight: "bold", fill: colour(lead), body)) }
  else if it.tone == "note" { par(text(size: 7pt, fill: colour("muted"), body)) }
  else if it.tone == "equation" {
    // A command must not break at its hyphens.
    let words = it.text.split(" ").map(word => if word.len() < 50 { box(word) } else { wrapped(word) })
    block(spacing: 7pt, inset: (left: 10pt), words.join(" "))
  }
  else if it.tone == "plain" { par(body) }
  else { par(text(fill: colour(it.tone), weight: "bold", size: 8pt, body)) }
}

#let prose(it) = if it.box == none { it.paragraphs.map(paragraph).join() } else {
  block(
    width: 100%, inset: 9pt, fill: colour(it.box + "_tint"), stroke: (left: 3pt + colour(it.box)),
    it.paragraphs.map(paragraph.with(lead: it.box)).join(),
  )
}

#let tiles(it) = block(breakable: false, grid(
  columns: (1fr,) * it.tiles.len(), column-gutter: 4pt, inset: 5pt, stroke: rule,
  ..it.tiles.map(tile => {
    set par(spacing: 5pt)
    par(text(size: 7pt, wrapped(tile.label)))
    block(spacing: 5pt, text(size: 12pt, weight: "bold", fill: colour(if tile.danger { "danger" } else { "ink" }), fitted(tile.text)))
    if tile.range != "" { block(spacing: 5pt, text(size: 7pt, fill: colour("muted"), fitted(tile.range))) }
    block(spacing: 5pt, text(size: 7pt, fill: colour("muted"), fitted(tile.detail)))
  }),
))

#let data-table(it) = if it.rows.len() > 0 {
  let total = it.widths.sum()
  // How many letters fit in each column, roughly.
  let room = it.widths.map(width => int(105 * width / total))
  set text(size: if it.headers.len() > 0 { 7pt } else { 8pt })
  set table.cell(breakable: false) if it.rows.flatten().all(cell => cell.text.len() < 700)
  block(breakable: it.rows.len() > 16 or it.rows.flatten().any(cell => cell.text.len() > 150), {
    caption(it.title)
    table(
      columns: if it.headers.len() > 0 { it.widths.map(width => width * 1fr) } else { (1fr, 2.2fr) },
      align: (x, y) => if it.numeric.at(x) and it.headers.len() > 0 { right } else { left },
      inset: (x, y) => (left: if x > 0 and not it.numeric.at(x) { 8pt } else { 3pt }, right: 3pt, y: 2.8pt),
      stroke: (x, y) => (bottom: rule),
      ..if it.headers.len() > 0 {
        (table.header(..it.headers.map(name => table.cell(fill: colour("page"), strong(wrapped(name, longest: 18))))),)
      },
      ..it.rows.map(row => row.zip(room).map(((cell, letters)) => if is-long(cell) {
        set block(spacing: 3pt)
        text(fill: colour(if cell.danger { "danger" } else { "ink" }), fitted(cell.text))
        if cell.range != "" { text(size: 6pt, fill: colour("muted"), fitted(cell.range)) }
      } else {
        let body = wrapped(cell.text, longest: calc.max(12, calc.min(letters, 24)))
        if cell.danger { text(fill: colour("danger"), body) } else { body }
        if cell.range != "" {
          if it.headers.len() > 0 { linebreak() } else { h(6pt) }
          text(size: 6pt, fill: colour("muted"), cell.range)
        }
      })).flatten(),
    )
    if it.note != "" { block(above: 5pt, small(it.note)) }
  })
}

#let matrix(it) = block(breakable: false, {
  let size = it.columns.len()
  caption(it.title)
  set text(size: 6.5pt)
  table(
    columns: (10pt, auto) + (1fr,) * size, align: center + horizon, stroke: none,
    inset: (x, y) => (x: 1.5pt, y: if y < 2 { 2pt } else if size > 2 { 6pt } else { 3.5pt }),
    table.cell(colspan: 2, rowspan: 2, []),
    table.cell(colspan: size, small(it.column_axis)),
    ..it.columns.map(name => text(size: if size > 2 { 5.8pt } else { 6.5pt }, name)),
    table.cell(rowspan: size, inset: 0pt, rotate(-90deg, reflow: true, box(width: if size > 2 { 82pt } else { 50pt }, small(it.row_axis)))),
    ..it.rows.zip(it.cells).map(((name, cells)) => (
      table.cell(align: right + horizon, inset: (x: 3pt), name),
      ..cells.map(cell => table.cell(
        fill: if cell.miss { colour("danger_tint") } else if cell.right { colour("accent_tint") },
        stroke: if cell.miss { 1pt + colour("danger") },
        {
          text(size: 9pt, weight: "bold", fill: colour(if cell.miss { "danger" } else { "ink" }), if cell.text.len() > 6 and size > 2 { fitted(cell.text) } else { cell.text })
          if cell.name != "" { linebreak(); text(size: 6pt, fill: colour("muted"), cell.name) }
        },
      )),
    )).flatten(),
    ..range(2, size + 3).map(at => (table.hline(y: at, start: 2, stroke: rule), table.vline(x: at, start: 2, stroke: rule))).flatten(),
  )
  block(above: 5pt, paragraph(it.caption))
})

#let chart(it) = block(breakable: false, {
  caption(it.title)
  if it.svg != none { image(bytes(it.svg), format: "svg", width: 100%, alt: it.title) }
  if it.note != "" { block(above: 4pt, small(it.note)) }
})

#let signature(it) = block(above: 16pt, breakable: false, grid(
  columns: (1fr,) * it.lines.len(), column-gutter: 14pt, row-gutter: 3pt, align: bottom,
  ..it.lines.map(line => block(width: 100%, inset: (top: 8pt, bottom: 3pt), stroke: (bottom: 0.6pt), wrapped(line.at(1)))),
  ..it.lines.map(line => small(line.at(0))),
))

#let item(it) = if it.kind == "columns" {
  block(breakable: false, above: 11pt, grid(
    columns: (1fr,) * it.stacks.len(), column-gutter: 14pt,
    ..it.stacks.map(stack => stack.map(item).join()),
  ))
} else {
  (prose: prose, tiles: tiles, table: data-table, matrix: matrix, chart: chart, signature: signature).at(it.kind)(it)
}

#block(text(size: if report.title.len() > 140 { 10pt } else { 15pt }, weight: "bold", wrapped(report.title)))
#for (number, section) in report.sections.enumerate() {
  for (place, part) in section.parts.enumerate() {
    // A long part starts a page. Typst also lays such runs of pages out in parallel.
    let is-long = part.blocks.len() > 8 or part.blocks.any(it => it.at("rows", default: ()).len() > 100)
    if number > 0 and (is-long or (number == 1 and place == 0)) { pagebreak(weak: true) }
    if number > 0 and place == 0 { heading(section.title) }
    if part.model != "" {
      heading(level: 2, wrapped(part.model))
      subject.update(section.title + " · " + part.model.clusters().chunks(50).first().join())
    }
    part.blocks.map(item).join()
    subject.update("")
  }
}
