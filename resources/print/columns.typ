// Arranges panels in columns: balanced and filled out if they fit one page, flowing if not.

#import "style.typ": *
#import "panels.typ": set-panel

#let panel-gap = 8pt
// A panel with no more rows than this is never split.
#let short-panel = 12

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
    if item.spare > 0 and item.spare < 8 { own = calc.min(own, 2 * item.spare) }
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
    if panel.rows == () { body += writing-room(none, panel.spare * pitch + pitch) }
    let size = measure(text(size: type-size, body), width: column-width(width, count))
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
  let below = height - tallest - panel-gap
  let depth = if below > 4 * pitch { tallest } else { height }
  grid(
    columns: (1fr,) * count,
    column-gutter: gutter,
    ..columns.map(column => filled(column.map(index => items.at(index)), depth)),
  )
  if depth < height { v(panel-gap) + writing-room("Notes from play", below - 0.01pt) }
}

#let is-short(panel) = {
  let letters = panel.rows.map(row => row.name.len() + row.detail.len()).sum(default: 0)
  let asides = panel.rows.map(row => row.asides.map(aside => aside.text.len())).flatten()
  let breaks = panel.rows.any(row => row.detail.matches("\n").len() > 2)
  let few = panel.kind == "index" or panel.rows.len() <= short-panel
  few and not breaks and letters + asides.sum(default: 0) < if panel.kind == "index" { 1200 } else { 400 }
}

#let flowing(panels, air) = for panel in panels {
  block(breakable: not is-short(panel), below: panel-gap + 2pt, width: 100%, {
    set-panel(panel, air)
    if panel.spare > 2 { writing-room(none, 3 * pitch) }
  })
}

// Rules the rest of the last page, from the point `end` where its text stops.
#let ruled-remainder(end, count, area) = {
  let width = column-width(area.width, count)
  let column = int(calc.round((end.x - margin.x) / (width + gutter)))
  let left-of(column) = margin.x + column * (width + gutter)
  let room(x, y, width, title) = place(top + left, dx: x, dy: y, block(width: width, {
    writing-room(title, calc.max(0pt, margin.top + area.height - y))
  }))
  let last = column == count - 1
  room(left-of(column), end.y, width, if last { "Notes from play" } else { "Jottings" })
  if not last {
    let x = left-of(column + 1)
    room(x, end.top, margin.x + area.width - x, "Notes from play")
  }
}
