// Lays out the data that reports/pages.py describes. Strings are never evaluated as markup.
#let report = json(bytes(sys.inputs.report))
#let colour(name) = rgb(report.colours.at(name))
#let rule = 0.4pt + colour("border")
#let margin = (x: 20mm, top: 19mm, bottom: 20mm)
#let room = (width: 210mm - 2 * margin.x, height: 297mm - margin.top - margin.bottom)
// Prose is in a serif face, and figures in the charts' own. Sizes are in em, so all scales as one.
#let sans(size, ..style) = text.with(font: "DejaVu Sans", size: size, ..style)

#set document(title: report.title, author: if report.author == "" { () } else { report.author })
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10.5pt * report.scale, lang: report.language, fill: colour("ink"), ligatures: false)
#set par(leading: 0.55em, spacing: 0.85em)
#set block(spacing: 0.95em)

#let long-number = regex("^[(−]?\\d{1,3}([,\u{a0}]\\d{3}){2,}|^\\(?0[.,]\\d+[.,;:)]*$")
// A long run with no space may break anywhere, unless it is a number. Boxes add no character to the text.
#let wrapped(string, longest: 24) = if string.len() <= longest { string } else {
  string.split(" ").map(word => {
    if word.len() <= longest { return word }
    let letters = word.clusters()
    if letters.len() <= longest or (letters.len() < 55 and word.contains(long-number)) { word } else { letters.chunks(2).map(it => if "\n" in it { it.join() } else { box(it.join()) }).join() }
  }).join(" ")
}
// A number is never broken, and never runs into its neighbour: it shrinks to its room.
#let fitted(string) = layout(room => {
  let widest = calc.max(..string.split(regex("[– ]")).map(it => measure(it + "–").width))
  text(size: 1em * calc.min(1, room.width / widest), string)
})

// The part that a page goes on about, where its heading is on an earlier page.
#let subject = state("subject", "")
#set page(
  paper: "a4",
  margin: margin,
  header: context if here().page() > 1 {
    let next = query(selector(heading).after(here())).at(0, default: none)
    let place = if next != none { next.location().position() }
    let opens-page = next != none and place.page == here().page() and place.y < margin.top + 7mm
    sans(6.5pt, fill: colour("muted"))(grid(
      columns: (1fr, auto), column-gutter: 2em,
      if not opens-page { subject.get() }, report.short_firm,
    ))
  },
  footer: context sans(6.5pt, fill: colour("muted"))(grid(
    columns: (1fr, auto), stroke: (top: rule), inset: (x, y) => (top: 5pt, left: 2em * x),
    report.footer,
    report.page_of
      .replace("{page}", str(counter(page).get().first()))
      .replace("{pages}", str(counter(page).final().first())),
  )),
)
#show heading: set text(fill: colour("accent"))
#show heading.where(level: 1): it => block(sticky: true, above: 1.25em, below: 0.65em, it.body)
#show heading.where(level: 2): it => block(sticky: true, above: 1.2em, below: 0.65em, it.body)

#let small(body) = text(size: 0.85em, fill: colour("muted"), body)
#let note(string) = if string != "" { block(above: 0.6em, par(leading: 0.45em, small(wrapped(string)))) }
#let caption(it) = if it.number > 0 {
  block(sticky: true, above: 1.2em, below: 0.6em, text(size: 0.95em, {
    strong(it.label + " " + str(it.number) + ".")
    " " + wrapped(it.title)
  }))
}

#let paragraph(it, lead: "ink") = {
  let body = if it.opening != "" { strong(wrapped(it.opening)) + " " } + wrapped(it.text)
  if it.tone == "heading" { block(sticky: true, above: 1.15em, below: 0.6em, strong(body)) }
  else if it.tone == "lead" { block(sticky: true, text(size: if lead == "ink" { 1em } else { 1.2em }, weight: "bold", fill: colour(lead), body)) }
  else if it.tone == "note" { block(above: 0.6em, below: 0.55em, par(leading: 0.45em, small(body))) }
  else if it.tone == "equation" {
    // A command must not break at its hyphens.
    let words = it.text.split(" ").map(word => if word.len() < 50 { box(word) } else { wrapped(word) })
    block(spacing: 0.7em, inset: (left: 1em), sans(0.76em)(words.join(" ")))
  }
  else if it.tone == "plain" { par(body) }
  else { par(text(fill: colour(it.tone), body)) }
}

#let letters-in(it) = it.paragraphs.map(it => it.text.len()).sum()
#let prose(it) = if it.box == none {
  let body = it.paragraphs.map(paragraph).join()
  let is-headed = it.paragraphs.len() > 1 and it.paragraphs.first().tone == "heading"
  if is-headed and letters-in(it) < 600 { block(breakable: false, above: 1.15em, body) } else { body }
} else {
  block(
    width: 100%, inset: 0.9em, fill: colour(it.box + "_tint"), stroke: (left: 3pt + colour(it.box)),
    breakable: letters-in(it) > 2000,
    it.paragraphs.map(paragraph.with(lead: it.box)).join(),
  )
}

// Under their heading, warnings need no colour. Red keeps its meaning.
#let points(it) = block(above: 0.6em, list(
  spacing: 0.65em, tight: false,
  ..it.paragraphs.map(it => paragraph(if it.tone == "danger" { it } else { it + (tone: "plain") })),
))

#let tiles(it) = block(breakable: false, sans(0.66em)(grid(
  columns: (1fr,) * it.tiles.len(), column-gutter: 4pt, inset: 5pt, stroke: rule,
  ..it.tiles.map(tile => {
    set block(spacing: 0.7em)
    block(wrapped(tile.label))
    block(text(size: 1.7em, weight: "bold", fill: colour(if tile.danger { "danger" } else { "ink" }), fitted(tile.text)))
    for line in (tile.range, tile.detail).filter(it => it != "") { block(text(fill: colour("muted"), fitted(line))) }
  }),
)))

#let table-cell(cell, share, is-listing) = {
  let range = text.with(size: 0.86em, fill: colour("muted"))
  if cell.numeric and cell.text.len() > 8 {
    set block(spacing: 3pt)
    text(fill: colour(if cell.danger { "danger" } else { "ink" }), fitted(cell.text))
    if cell.range != "" { range(fitted(cell.range)) }
  } else {
    // About 115 letters fit across the page.
    let body = wrapped(cell.text, longest: calc.clamp(int(115 * share) - 3, 8, 24))
    if cell.danger { text(fill: colour("danger"), body) } else { body }
    if cell.range != "" { if is-listing { linebreak() } else { h(6pt) } + range(cell.range) }
  }
}

#let data-table(it) = {
  let is-listing = it.headers.len() > 0
  let body = {
    caption(it)
    block(sans(0.68em * it.scale)({
      set table.cell(breakable: false)
      table(
        columns: it.shares.map(share => share * 1fr),
        align: (x, y) => if it.numeric.at(x) { right } else { left } + if is-listing and y == 0 { bottom } else { top },
        inset: (x, y) => (left: if x > 0 and not it.numeric.at(x) { 8pt } else { 3pt }, right: 3pt, y: 0.45em),
        stroke: (x, y) => (bottom: rule, top: if y == 0 { 0.6pt + colour("muted") }),
        ..if is-listing {
          (table.header(..it.headers.map(name => table.cell(fill: colour("page"), strong(wrapped(name, longest: 18))))),)
        },
        ..it.rows.map(row => row.zip(it.shares).map(((cell, share)) => table-cell(cell, share / it.scale, is-listing))).flatten(),
      )
    }))
    note(it.note)
  }
  // Only a small table stays whole, or it would leave a gap on the page before.
  let is-small = it.rows.len() <= 10 and it.rows.flatten().map(cell => cell.text.len()).sum() < 1500
  if is-small { block(breakable: false, above: 1.2em, body) } else { body }
}

#let matrix(it) = block(breakable: false, {
  let size = it.columns.len()
  let axis = text.with(fill: colour("muted"))
  caption(it)
  sans(0.62em)(table(
    columns: (1.6em, auto) + (1fr,) * size, align: center + horizon, stroke: none,
    inset: (x, y) => (x: 1.5pt, y: if y < 2 { 0.35em } else if size > 2 { 1.3em } else { 0.8em }),
    table.cell(colspan: 2, rowspan: 2, []),
    table.cell(colspan: size, axis(it.column_axis)),
    ..it.columns.map(name => text(size: if size > 2 { 0.86em } else { 1em }, name)),
    table.cell(rowspan: size, inset: 0pt, rotate(-90deg, reflow: true, box(width: if size > 2 { 13em } else { 7.5em }, axis(it.row_axis)))),
    ..it.rows.zip(it.cells).map(((name, cells)) => (
      table.cell(align: right + horizon, inset: (x: 3pt), name),
      ..cells.map(cell => table.cell(
        fill: if cell.miss { colour("danger_tint") } else if cell.right { colour("accent_tint") },
        stroke: if cell.miss { 1pt + colour("danger") },
        {
          text(size: 1.38em, weight: "bold", fill: colour(if cell.miss { "danger" } else { "ink" }), if cell.text.len() > 6 and size > 2 { fitted(cell.text) } else { cell.text })
          if cell.name != "" { linebreak(); axis(cell.name) }
        },
      )),
    )).flatten(),
    ..range(2, size + 3).map(at => (table.hline(y: at, start: 2, stroke: rule), table.vline(x: at, start: 2, stroke: rule))).flatten(),
  ))
  if it.caption.text != "" { block(above: 0.6em, text(size: if it.caption.tone == "note" { 1em } else { 0.9em }, paragraph(it.caption))) }
})

#let chart(it) = block(breakable: false, above: 1.2em, {
  caption(it)
  image(bytes(it.picture), format: "svg", width: 100% * report.scale, alt: it.title)
  note(it.note)
})

// A template takes only text, so each JPEG comes inside an SVG.
#let photograph(jpeg) = bytes(
  "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='3' viewBox='0 0 4 3'><image width='4' height='3' href='data:image/jpeg;base64," + jpeg + "'/></svg>"
)
#let plate(it) = {
  caption(it)
  grid(columns: (1fr,) * 3, gutter: 0.7em, ..it.pictures.map(one => block(breakable: false, {
    block(width: 100%, fill: colour("page"), below: 0.4em, if one.jpeg == "" { v(30mm) } else {
      image(photograph(one.jpeg), format: "svg", width: 100%, alt: one.lines.first().text)
    })
    sans(0.64em)(one.lines.map(line => table-cell(line, 1 / 3, false)).join(linebreak()))
  })))
  note(it.note)
}

#let signatures(it) = block(above: 1.2em, breakable: false, grid(
  columns: (auto, 1.5fr, 1fr, 0.7fr), column-gutter: 1.2em, align: bottom,
  ..it.signers.map(((role, name)) => (
    pad(bottom: 3pt, strong(role)),
    ..(name, "", "").map(it => block(width: 100%, inset: (top: 1.5em, bottom: 3pt), stroke: (bottom: 0.5pt), wrapped(it))),
  )).flatten(),
  [], [], ..it.blanks.map(it => pad(top: 3pt, small(it))),
))

#let item(it) = if it.kind == "columns" {
  block(breakable: false, above: 1.2em, grid(
    columns: (1fr,) * it.stacks.len(), column-gutter: 1.4em,
    ..it.stacks.map(stack => stack.map(item).join()),
  ))
} else {
  (prose: prose, points: points, tiles: tiles, table: data-table, matrix: matrix, chart: chart, plate: plate, signatures: signatures).at(it.kind)(it)
}

#let letterhead = {
  block(width: 100%, stroke: (bottom: 1pt + colour("accent")), inset: (bottom: 0.7em), grid(
    columns: (auto, 1fr, auto), align: horizon,
    if report.logo != none { pad(right: 1em, image(bytes(report.logo.picture), format: "svg", alt: report.logo.description)) },
    pad(right: 1em, text(size: 1.2em, weight: "bold", wrapped(report.firm))),
    report.reference,
  ))
  block(above: 1.3em, text(size: if report.title.len() > 140 { 1.2em } else { 1.75em }, weight: "bold", wrapped(report.title)))
  if report.facts.len() > 0 {
    block(grid(
      columns: (auto,) * report.facts.len(), column-gutter: 2.5em, row-gutter: 0.45em,
      ..report.facts.map(it => small(it.first())), ..report.facts.map(it => wrapped(it.last())),
    ))
  }
  if report.stamps.len() > 0 {
    block(report.stamps.map(it => box(
      stroke: 0.8pt + colour("warning"), inset: 0.45em, sans(0.72em, weight: "bold", fill: colour("warning"))(upper(it)),
    )).join(h(0.6em)))
  }
}

#let section(it, before-last: none) = for (place, part) in it.parts.enumerate() {
  if place == 0 { heading(it.heading) }
  if part.heading != "" { heading(level: 2, wrapped(part.heading)) }
  subject.update(it.heading + if part.heading != "" { " · " + part.heading })
  for (at, one) in part.blocks.enumerate() {
    if at == part.blocks.len() - 1 and one.kind == "signatures" { before-last }
    if at == 0 and part.has_lead_in { block(sticky: true, breakable: false, item(one)) } else { item(one) }
  }
}

#let (first, ..others) = report.sections
#if report.has_front_page {
  // In the largest type that keeps the signatures on the page.
  context {
    let sized(size, ..options) = text(size: size * 1pt, letterhead + section(first, ..options))
    let fits(size) = measure(sized(size), width: room.width).height < room.height - 2mm
    let size = (11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7).find(fits)
    sized(if size == none { 7 } else { size }, before-last: v(1fr))
  }
  subject.update("")
  pagebreak(weak: true)
} else { letterhead + section(first) }
#if report.contents != "" {
  heading(outlined: false, report.contents)
  outline(title: none, depth: 1)
}
#for it in others { section(it) }

// reports/pdf.py answers this by trying smaller type.
#context if report.must_fit {
  let end = here().position()
  let is-short = report.most_pages == none or end.page <= report.most_pages
  let is-filled = end.page <= 1 + int(report.has_front_page) or end.y > margin.top + room.height / 5
  assert(is-short and is-filled, message: "does not fit")
}
