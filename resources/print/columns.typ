// Arranges panels in columns: balanced and filled out if they fit one page, flowing if not.

#import "style.typ": *
#import "panels.typ": set-panel

#let panel-gap = 7.5pt
// A panel with no more rows than this is never split.
#let short-panel = 10

// A list that asks for no more spare lines than this isn't the main one.
#let modest = 2

#let column-width(width, count) = (width - (count - 1) * gutter) / count

// Each column's panels, by index, or none if they don't go in. With `backfill`, a panel may go
// back to an earlier column that has room.
#let packed(heights, count, limit, backfill) = {
  let (columns, used, first) = (((),) * count, (-panel-gap,) * count, 0)
  for (index, height) in heights.enumerate() {
    let column = range(first, count).find(column => used.at(column) + panel-gap + height <= limit)
    if column == none { return none }
    columns.at(column).push(index)
    used.at(column) += panel-gap + height
    if not backfill { first = column }
  }
  columns
}

#let balanced(heights, count, limit) = {
  let level = heights.sum(default: 0pt) / count
  while level < limit {
    let columns = packed(heights, count, level, false)
    if columns != none { return columns }
    level += 12pt
  }
  let in-order = packed(heights, count, limit, false)
  if in-order != none { in-order } else { packed(heights, count, limit, true) }
}

// A column of exactly this height. What is left over becomes lines in the lists that grow.
#let filled(items, height) = {
  let spare = height - items.map(item => item.height + panel-gap).sum(default: 0pt) + panel-gap
  let shares = items.map(item => item.spare).sum(default: 0)
  let lines = int(spare / pitch)
  let parts = ()
  for item in items {
    let own = if item.spare > 0 { int(calc.round(lines * item.spare / shares)) } else { 0 }
    if item.spare <= modest { own = calc.min(own, 2 * item.spare) }
    (lines, shares, spare) = (lines - own, shares - item.spare, spare - own * pitch)
    parts.push(item.body + if own > 0 { writing-room(none, own * pitch) })
  }
  if spare > pitch + panel-gap { parts.push(writing-room("Jottings", spare - panel-gap)) }
  block(height: height, parts.map(block).join(v(panel-gap) + v(1fr)))
}

// The panels as one full page, or none. Needs a context.
#let one-page(panels, count, type-size, air, width, height) = {
  let (items, total) = ((), 0pt)
  for panel in panels {
    let body = set-panel(panel, air)
    let size = measure(sized(type-size, body), width: column-width(width, count))
    total += size.height
    if total > count * height { return none }
    items.push((body: body, height: size.height, spare: panel.spare))
  }
  // Balancing allows for the lines that each list would like, if there is room for them.
  let wishes = items.map(item => item.height + item.spare * pitch)
  let columns = balanced(wishes, count, height)
  if columns == none { columns = balanced(items.map(item => item.height), count, height) }
  if columns == none { return none }
  let tallest = calc.max(..columns.map(column => {
    column.map(index => wishes.at(index) + panel-gap).sum(default: 0pt)
  }))
  let below = height - tallest - 1.5 * panel-gap
  let depth = if below > 4 * pitch { tallest } else { height }
  grid(
    columns: (1fr,) * count,
    column-gutter: gutter,
    ..columns.map(column => filled(column.map(index => items.at(index)), depth)),
  )
  if depth < height { v(1.5 * panel-gap) + writing-room("Notes from play", below - 0.01pt) }
}

#let is-short(panel) = {
  let (most-rows, most-letters) = if panel.kind == "index" { (48, 900) } else { (short-panel, 300) }
  if panel.rows.len() > most-rows { return false }
  let words = panel.rows.map(row => (row.name, row.detail, row.asides.map(aside => aside.text)))
  let all = words.flatten().sum(default: "")
  all.len() < most-letters and all.matches("\n").len() < short-panel
}

// Each panel ends with a `mark`, which says whether it is kept whole.
#let flowing(panels, air, mark) = for panel in panels {
  let whole = is-short(panel)
  block(breakable: not whole, below: panel-gap + 2pt, width: 100%, {
    set-panel(panel, air)
    if panel.spare > modest { writing-room(none, 3 * pitch) }
    place([#metadata(whole)#mark])
  })
}

// Rules whatever the flow left empty on this page, whose columns begin at `top-of-columns`.
// Needs a context.
#let ruled-gaps(mark, count, area, top-of-columns) = {
  let width = column-width(area.width, count)
  let left-of(column) = margin.x + column * (width + gutter)
  let room(x, y, width, title) = place(top + left, dx: x, dy: y, block(width: width, {
    writing-room(title, calc.max(0pt, margin.top + area.height - y))
  }))
  let ends = query(mark).map(end => {
    let (page, x, y) = end.location().position()
    let column = int(calc.round((x - margin.x) / (width + gutter)))
    (page: page, column: column, y: y + panel-gap + 2pt, whole: end.value)
  })
  for (end, next) in ends.zip(ends.slice(1) + (none,)) {
    if end.page != here().page() { continue }
    if next == none or (next.whole and (next.page, next.column) != (end.page, end.column)) {
      room(left-of(end.column), end.y, width, "Jottings")
    }
    if next == none and end.column < count - 1 {
      let x = left-of(end.column + 1)
      room(x, top-of-columns, margin.x + area.width - x, "Notes from play")
    }
  }
}
