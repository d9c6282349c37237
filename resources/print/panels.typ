// The kinds of panel. Each is a grid, so that its title repeats wherever it runs over.

#import "style.typ": *

#let box-side = 0.7em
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
  all.chunks(5).map(five => box(five.join(h(0.16em)))).join(h(0.42em, weak: true))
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
    write-in(2.1em)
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
  let cell = grid.cell.with(stroke: (bottom: panel-rule), inset: (bottom: 2pt))
  let caption = if panel.caption != "" { box(quiet(style: "italic", panel.caption)) }
  if panel.headings.all(heading => heading == "") {
    return grid.header(cell(colspan: span, title-text(panel.title) + h(1fr) + caption))
  }
  grid.header(
    cell(align: bottom, title-text(panel.title) + " " + caption),
    ..panel.headings.map(heading => cell(
      align: bottom + right,
      inset: (left: 0.55em, bottom: 2.3pt),
      quiet(style: "italic", heading),
    )),
  )
}

#let many-boxes(cell) = cell != none and cell.look == "boxes" and cell.total > 10

#let table-row(row) = {
  let name = named(row)
  if row.indent > 0 { name = pad(left: 0.8em * row.indent, name) }
  if not row.cells.any(many-boxes) { return (name, ..row.cells.map(shown)) }
  let counts = row.cells.filter(cell => cell != none).map(cell => cell.text).join(" ")
  let tally = align(right, row.cells.filter(many-boxes).map(boxes).join())
  (grid.cell(colspan: row.cells.len() + 1, par(named(row) + " " + quiet(counts)) + v(-0.25em) + tally),)
}

#let table-panel(panel, air) = {
  let figures = panel.headings.len()
  grid(
    columns: (1fr,) + (auto,) * figures,
    align: (left,) + (right,) * figures,
    inset: ((y: air),) + ((y: air, left: 0.6em),) * figures,
    stroke: (bottom: hairline),
    head(panel, figures + 1),
    ..panel.rows.map(table-row).flatten(),
  )
}

// Many names with a figure each, two abreast.
#let index-panel(panel, air) = {
  let rows = panel.rows.map(row => named(row) + h(1fr) + shown(row.cells.first()))
  let halves = rows.chunks(calc.ceil(rows.len() / 2))
  grid(
    columns: (1fr, 1fr),
    column-gutter: 0.9em,
    inset: (top: air),
    head(panel, 2),
    ..halves.map(half => text(size: 0.93em, par(leading: 1.1 * air, half.join(linebreak())))),
  )
}

#let run-entry(row) = {
  row.name
  for aside in row.asides {
    "\u{a0}"
    if aside.look == "count" { strong-figure(aside.text) + write-in(2.6em) } else { shown(aside) }
  }
  if row.detail != "" { quiet(" " + row.detail) }
}

#let text-panel(panel, air, body) = grid(
  columns: 1fr,
  inset: (top: air + 1pt),
  head(panel, 1),
  body,
)

#let run-panel(panel, air) = {
  let counted = panel.rows.any(row => row.asides.any(aside => aside.look in ("count", "blank")))
  let joint = if counted { "  " } else { "\u{a0}· " }
  let body = par(leading: if counted { 0.6em } else { 0.3em }, panel.rows.map(run-entry).join(joint))
  text-panel(panel, air, if counted { pad(top: 0.35em, body) } else { body })
}

#let prose-panel(panel, air) = text-panel(panel, air, {
  for row in panel.rows {
    if row.name.trim() == "" { v(0.4em, weak: false) } else { par(leading: 0.3em, row.name) }
  }
})

#let kinds = (table: table-panel, index: index-panel, run: run-panel, prose: prose-panel)

// `air` is the space above and below each row.
#let set-panel(panel, air) = kinds.at(panel.kind)(panel, air)
