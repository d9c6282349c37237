// The kinds of panel. The title of each repeats wherever it runs over.

#import "style.typ": *

// A panel with no more rows than this is never split.
#let short-panel = 8

#let is-short(panel) = {
  let (most-rows, most-letters) = if panel.kind == "index" { (60, 1400) } else { (short-panel, 300) }
  if panel.rows.len() > most-rows { return false }
  let words = panel.rows.map(row => (row.name, row.detail, row.asides.map(aside => aside.text)))
  let all = words.flatten().sum(default: "")
  all.len() < most-letters and all.matches("\n").len() < short-panel
}

#let box-side = 6.6 * pt
#let box-step = box-side + 1.3 * pt
#let outline = (((0, 0), (1, 0), (1, 1), (0, 1), (0, 0)),)
#let cross = (((0, 0), (1, 1)), ((1, 0), (0, 1)))
#let tick = (((0.18, 0.5), (0.42, 0.8), (0.88, 0.15)),)

// The same figure in each of the first `count` boxes, as one curve.
#let repeated(figure, count, thickness) = place(curve(
  stroke: (paint: ink, thickness: thickness, cap: "square"),
  ..for index in range(count) {
    for points in figure {
      let (first, ..rest) = points.map(((x, y)) => (index * box-step + x * box-side, y * box-side))
      (curve.move(first), ..rest.map(curve.line))
    }
  },
))

#let some-boxes(count, used, mark) = box(width: (count - 1) * box-step + box-side, height: box-side, {
  repeated(outline, count, 0.5 * pt)
  if used > 0 { repeated(mark, used, 0.7 * pt) }
})

// In fives, to be counted at a glance.
#let boxes(cell) = range(0, cell.total, step: 5).map(start => {
  let used = calc.clamp(cell.ticked - start, 0, 5)
  some-boxes(calc.min(5, cell.total - start), used, if cell.spent { cross } else { tick })
}).join(h(4 * pt, weak: true))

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
    box(width: 2.3em, height: 0.75em, outset: (y: 0.2em), radius: 1.5 * pt, stroke: 0.45 * pt + soft)
  } else if look == "field" {
    emph(cell.text)
  } else {
    cell.text
  }
}

#let named(row) = {
  if row.strong { text(weight: "semibold", row.name) } else { row.name }
  for aside in row.asides {
    h(0.45em, weak: true)
    // A short aside moves to the next line whole.
    if aside.text.len() < 40 and aside.look != "boxes" { box(shown(aside)) } else { shown(aside) }
  }
}

#let detail-text = text.with(size: 0.92em)
#let detail-under(row) = if row.detail != "" {
  detail-text(if row.name != "" { "\n" } + row.detail)
}

#let title-line(panel, between: h(1fr)) = {
  titled(2, panel.title, title-text(panel.title))
  if panel.caption != "" { between + box(quiet(style: "italic", panel.caption)) }
}

// `kind` is table or grid.
#let head(kind, panel, span) = {
  let cell = kind.cell.with(stroke: (top: none, bottom: panel-rule), inset: (y: 2 * pt))
  if panel.headings.all(heading => heading == "") {
    return kind.header(cell(colspan: span, title-line(panel)))
  }
  kind.header(
    cell(align: bottom, title-line(panel, between: " ")),
    ..panel.headings.map(heading => cell(
      align: bottom + right,
      inset: (left: 0.7em, y: 2 * pt),
      quiet(style: "italic", heading),
    )),
  )
}

// A grid sets each cell twice, so it is used only where the title may have to repeat.
#let under-title(panel, space, body) = if is-short(panel) {
  block(width: 100%, stroke: (bottom: panel-rule), inset: (y: 2 * pt), title-line(panel))
  block(width: 100%, inset: (top: space), body)
} else {
  grid(columns: 1fr, inset: (top: space), head(grid, panel, 1), body)
}

#let many-boxes(cell) = cell != none and cell.look == "boxes" and cell.total > 10

// At the end of the line. If there is no room, it takes the last word with it to the next.
#let flush-right(body) = h(0.4em) + h(1fr) + sym.wj + box(body)

// Words have the whole width of the panel wherever no figure needs lining up beside them.
#let table-row(row, air) = {
  let indented(body) = if row.indent > 0 { pad(left: 0.8em * row.indent, body) } else { body }
  // A row is read as one, so only a long one is split between columns.
  let rule = if row.continues { (top: none) } else { (:) }
  let cell = table.cell.with(breakable: row.detail.len() > 240, stroke: rule)
  let across = cell.with(colspan: row.cells.len() + 1)
  let given = row.cells.filter(cell => cell != none)
  if given == () { return across(indented(named(row) + detail-under(row))) }
  if given.any(many-boxes) {
    let counts = given.map(cell => cell.text).dedup().join(" · ")
    let words = indented(named(row) + h(1fr) + counts + detail-under(row))
    let tally = align(right, given.filter(many-boxes).map(boxes).join())
    return across(block(words) + v(0.2em) + block(width: 100%, tally))
  }
  if row.cells.len() == 1 and given.first().look == "boxes" {
    return across(indented(named(row) + flush-right(shown(given.first())) + detail-under(row)))
  }
  if row.detail == "" or row.cells.len() == 1 {
    return (cell(indented(named(row) + detail-under(row))), ..row.cells.map(shown))
  }
  let words = if row.strong { detail-text(row.detail) } else { quiet(row.detail) }
  let under = across(stroke: (top: none), inset: (top: 0.2em - air), indented(words))
  (indented(named(row)), ..row.cells.map(shown), under)
}

#let table-panel(panel, air) = {
  let figures = panel.headings.len()
  table(
    columns: (1fr,) + (auto,) * figures,
    align: (left,) + (right,) * figures,
    inset: ((y: air),) + ((y: air, left: 0.7em),) * figures,
    stroke: (top: hairline),
    head(table, panel, figures + 1),
    ..panel.rows.map(row => table-row(row, air)).flatten(),
    ..if panel.rows != () { (table.hline(stroke: hairline),) },
  )
}

// Only the strong entries are bold, so that they can be found.
#let index-entry(row) = {
  let figure = row.cells.first()
  if row.strong {
    let name = named(row + (name: text(weight: "bold", fill: accent, row.name)))
    return (par(hanging-indent: 0.8em, name + detail-under(row)), shown(figure))
  }
  (named(row) + detail-under(row), if figure != none and figure.look == "figure" { figure.text } else { shown(figure) })
}

// Many names with a figure each, two abreast.
#let index-panel(panel, air) = {
  let halves = panel.rows.chunks(calc.ceil(panel.rows.len() / 2)).map(half => grid(
    columns: (1fr, auto),
    align: (left, right),
    inset: ((y: 0.62 * air), (y: 0.62 * air, left: 1.5 * pt)),
    ..half.map(index-entry).flatten(),
  ))
  let (halves, gap) = (halves.map(sized.with(8.5 * pt)), 0.9em)
  if is-short(panel) {
    let sides = halves.map(block.with(width: 50% - gap / 2))
    return under-title(panel, 0.6 * air, stack(dir: ltr, spacing: gap, ..sides))
  }
  grid(columns: (1fr, 1fr), column-gutter: gap, inset: (top: 0.6 * air), head(grid, panel, 2), ..halves)
}

#let run-entry(row, counted) = {
  let words = {
    row.name
    for aside in row.asides {
      "\u{a0}"
      if aside.look in ("count", "blank") {
        strong-figure(aside.text)
        if (counted and not phone) or aside.look == "blank" { " " + write-in(2.7em) }
      } else { shown(aside) }
    }
  }
  // A short entry isn't split between lines.
  let letters = row.asides.map(aside => aside.text.len()).sum(default: 0) + row.name.len()
  if letters < 30 { box(words) } else { words }
  if row.detail != "" { quiet(" " + row.detail) }
}

// Entries that run on as a paragraph. Where they are counts, each has room for the next figure.
#let run-panel(panel, air) = {
  let looks = panel.rows.map(row => row.asides.map(aside => aside.look))
  let counted = 2 * looks.filter(row => row in (("count",), ("blank",))).len() > looks.len()
  let entries = panel.rows.map(row => run-entry(row, counted))
  under-title(panel, air + pt, if counted and not phone {
    pad(top: 0.35em, par(leading: 0.7em, entries.join(h(0.6em, weak: true))))
  } else {
    par(leading: 0.3em, entries.join("\u{a0}· "))
  })
}

// A few paragraphs to a row, since one cell that runs over many columns is slow to set.
#let prose-panel(panel, air) = grid(
  columns: 1fr,
  inset: (top: 0.5em),
  head(grid, panel, 1),
  ..panel.rows.chunks(8).map(rows => for row in rows {
    if row.name.trim() == "" { v(0.4em, weak: false) } else { par(leading: 0.3em, row.name) }
  }),
)

#let kinds = (table: table-panel, index: index-panel, run: run-panel, prose: prose-panel)

// `air` is the space above and below each row.
#let set-panel(panel, air) = {
  kinds.at(panel.kind)(panel, air)
  if panel.ruled > 0 and not phone { writing-room(none, panel.ruled * pitch) }
}
