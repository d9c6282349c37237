// The kinds of panel. Each is a grid, so that its title repeats wherever it runs over.

#import "style.typ": *

#let box-side = 6.6pt
#let empty-box = box(width: box-side, height: box-side, stroke: 0.5pt + ink)
#let box-with(..marks) = box(width: box-side, height: box-side, stroke: 0.5pt + ink, place(
  curve(stroke: 0.8pt + ink, ..marks),
))
#let spent-box = box-with(
  curve.line((100%, 100%)),
  curve.move((100%, 0%)),
  curve.line((0%, 100%)),
)
#let ticked-box = box-with(
  curve.move((18%, 50%)),
  curve.line((42%, 80%)),
  curve.line((88%, 15%)),
)

// In fives, to be counted at a glance.
#let boxes(cell) = {
  let used = if cell.spent { spent-box } else { ticked-box }
  let all = (used,) * cell.ticked + (empty-box,) * (cell.total - cell.ticked)
  all.chunks(5).map(five => box(five.join(h(1.3pt)))).join(h(4pt, weak: true))
}

#let shown(cell) = {
  if cell == none { return }
  let look = cell.look
  if look == "figure" {
    strong-figure(cell.text)
  } else if look == "quiet" {
    quiet(cell.text)
  } else if look == "boxes" {
    if cell.text != "" { cell.text + " " }
    boxes(cell)
  } else if look == "blank" {
    box(width: 2.3em, height: 0.75em, outset: (y: 0.2em), radius: 1.5pt, stroke: 0.45pt + soft)
  } else if look == "field" {
    emph(cell.text)
  } else {
    cell.text
  }
}

#let named(row) = {
  if row.detail == "" { row.name } else { text(weight: "semibold", row.name) }
  for aside in row.asides {
    h(0.45em, weak: true)
    // A short aside moves to the next line whole.
    if aside.text.len() < 40 and aside.look != "boxes" { box(shown(aside)) } else { shown(aside) }
  }
  if row.detail != "" { text(size: 0.92em, "\n" + row.detail) }
}

#let head(panel, span) = {
  let cell = grid.cell.with(stroke: (bottom: panel-rule), inset: (y: 2pt))
  let caption = if panel.caption != "" { box(quiet(style: "italic", panel.caption)) }
  if panel.headings.all(heading => heading == "") {
    return grid.header(cell(colspan: span, title-text(panel.title) + h(1fr) + caption))
  }
  grid.header(
    cell(align: bottom, title-text(panel.title) + " " + caption),
    ..panel.headings.map(heading => cell(
      align: bottom + right,
      inset: (left: 0.7em, y: 2pt),
      quiet(style: "italic", heading),
    )),
  )
}

#let many-boxes(cell) = cell != none and cell.look == "boxes" and cell.total > 10

#let table-row(row) = {
  let name = named(row)
  if row.indent > 0 { name = pad(left: 0.8em * row.indent, name) }
  if not row.cells.any(many-boxes) { return (name, ..row.cells.map(shown)) }
  let counts = row.cells.filter(cell => cell != none).map(cell => cell.text).dedup().join(" · ")
  let tally = align(right, row.cells.filter(many-boxes).map(boxes).join())
  let body = block(named(row) + h(1fr) + counts) + v(0.15em) + block(width: 100%, tally)
  (grid.cell(colspan: row.cells.len() + 1, breakable: row.detail != "", body),)
}

#let table-panel(panel, air) = {
  let figures = panel.headings.len()
  grid(
    columns: (1fr,) + (auto,) * figures,
    align: (left,) + (right,) * figures,
    inset: ((y: air),) + ((y: air, left: 0.7em),) * figures,
    stroke: (bottom: hairline),
    head(panel, figures + 1),
    ..panel.rows.map(table-row).flatten(),
  )
}

// Many names with a figure each, two abreast.
#let index-panel(panel, air) = {
  let halves = panel.rows.chunks(calc.ceil(panel.rows.len() / 2)).map(half => grid(
    columns: (1fr, auto),
    align: (left, right),
    inset: ((y: 0.62 * air), (y: 0.62 * air, left: 1.5pt)),
    ..half.map(row => (named(row), shown(row.cells.first()))).flatten(),
  ))
  grid(
    columns: (1fr, 1fr),
    column-gutter: 0.9em,
    inset: (top: 0.6 * air),
    head(panel, 2),
    ..halves.map(sized.with(8.5pt)),
  )
}

#let run-entry(row, counted) = {
  let words = {
    row.name
    for aside in row.asides {
      "\u{a0}"
      if aside.look in ("count", "blank") {
        strong-figure(aside.text)
        if counted or aside.look == "blank" { " " + write-in(2.7em) }
      } else { shown(aside) }
    }
  }
  // A short entry isn't split between lines.
  let letters = row.asides.map(aside => aside.text.len()).sum(default: 0) + row.name.len()
  if letters < 30 { box(words) } else { words }
  if row.detail != "" { quiet(" " + row.detail) }
}

#let text-panel(panel, air, body) = grid(
  columns: 1fr,
  inset: (top: air + 1pt),
  head(panel, 1),
  body,
)

// Entries that run on as a paragraph. Where they are counts, each has room for the next figure.
#let run-panel(panel, air) = {
  let looks = panel.rows.map(row => row.asides.map(aside => aside.look))
  let counted = 2 * looks.filter(row => row in (("count",), ("blank",))).len() > looks.len()
  let entries = panel.rows.map(row => run-entry(row, counted))
  text-panel(panel, air, if counted {
    pad(top: 0.35em, par(leading: 0.7em, entries.join(h(0.6em, weak: true))))
  } else {
    par(leading: 0.3em, entries.join("\u{a0}· "))
  })
}

#let prose-panel(panel, air) = text-panel(panel, air, {
  for row in panel.rows {
    if row.name.trim() == "" { v(0.4em, weak: false) } else { par(leading: 0.3em, row.name) }
  }
})

#let kinds = (table: table-panel, index: index-panel, run: run-panel, prose: prose-panel)

// `air` is the space above and below each row.
#let set-panel(panel, air) = {
  kinds.at(panel.kind)(panel, air)
  if panel.ruled > 0 { writing-room(none, panel.ruled * pitch) }
}
