// Lays out the data that reports/crew_sheet.py describes. Strings are never evaluated as markup.
#let sheet = json(bytes(sys.inputs.report))

#set document(title: sheet.title)
#set text(font: "DejaVu Sans", size: 8.5pt, lang: sheet.language, ligatures: false)
#set page(
  paper: "a4",
  flipped: true,
  margin: (x: 12mm, top: 12mm, bottom: 15mm),
  footer: context text(size: 7pt, {
    sheet.footer
    h(1fr)
    sheet.page_of
      .replace("{page}", str(counter(page).get().first()))
      .replace("{pages}", str(counter(page).final().first()))
  }),
)
// A long run with no space may break anywhere, so that it stays in its cell.
#let wrapped(string, longest: 14) = string.split(" ").map(word => {
  if word.clusters().len() <= longest or "\n" in word { word } else { word.clusters().map(box).join() }
}).join(" ")
#let grades = grid(columns: (1fr,) * 4, align: center, ..("1", "2", "3", "4").map(text.with(size: 10pt)))
#let columns = sheet.headers.len() + sheet.blanks.len()

#for part in sheet.parts {
  pagebreak(weak: true)
  context table(
    // An id and a place cannot wrap, so the other columns give way to them.
    columns: (
      auto,
      calc.min(55mm, calc.max(14mm, ..part.rows.map(row => measure(row.first()).width))) + 9pt,
      ..range(2, sheet.headers.len()).map(at => if at == 2 and sheet.has_place { 22mm } else { auto }),
      28mm, 20mm, 25mm, 45mm,
    ),
    align: horizon,
    inset: (x: 4pt, y: if sheet.has_place { 4.5pt } else { 8pt }),
    stroke: 0.4pt + luma(110),
    table.header(
      table.cell(colspan: columns, stroke: none, inset: (x: 0pt, top: 0pt, bottom: 6pt), {
        text(size: 12pt, strong(sheet.title + " · " + part.name))
        linebreak()
        sheet.legend
      }),
      ..(sheet.headers + sheet.blanks).map(it => table.cell(fill: luma(235), inset: 4pt, strong(wrapped(it)))),
    ),
    ..part.rows.enumerate(start: 1).map(((number, row)) => {
      (str(number), wrapped(row.first(), longest: 30), ..row.slice(1).map(wrapped), grades, [], [], []).map(table.cell.with(breakable: false))
    }).flatten(),
  )
}
