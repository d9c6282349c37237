// The top of page one: who the character is, and the numbers that stay in sight.

#import "style.typ": *

#let plaque-gap = 5pt

// A frame with hollowed corners, the size of the cell that it is in.
#let frame(stroke) = {
  let (r, far) = (4.5pt, 100% - 4.5pt)
  place(top + left, curve(
    stroke: stroke,
    curve.move((r, 0%)),
    curve.line((far, 0%)),
    curve.quad((far, r), (100%, r)),
    curve.line((100%, far)),
    curve.quad((far, far), (far, 100%)),
    curve.line((r, 100%)),
    curve.quad((r, far), (0%, far)),
    curve.line((0%, r)),
    curve.quad((r, r), (r, 0%)),
    curve.close(),
  ))
}

#let big(value, width) = {
  let edges = (top-edge: "cap-height", bottom-edge: "baseline")
  box(height: 16pt)
  fitted(value, 21pt, 9pt, width, weight: "bold", ..edges)
}

// A number that changes in play, with room beside it for a pencil.
#let tracker(data, width) = pad(x: 9pt, top: 5.5pt, bottom: 6pt, {
  label-text(data.label)
  h(1fr)
  box(text(size: 8.5pt, style: "italic", data.note))
  v(3pt)
  block(big(data.value, 0.42 * width) + h(6pt) + box(width: 1fr, stroke: (bottom: hairline)))
})

#let plaque(data, width, note) = pad(x: 3pt, top: 5.5pt, bottom: 6pt, align(center, {
  let style = (features: ("smcp",), weight: "semibold", fill: soft, top-edge: 6.3pt)
  fitted(data.label, 8.8pt, 7pt, width - 6pt, ..style)
  v(3pt)
  block({
    big(data.value, if data.note == "" { width - 8pt } else { width - 22pt })
    if data.note != "" { note(data.note) }
  })
}))

#let unit(note) = text(size: 9pt, bottom-edge: "baseline", fill: soft, " " + note)
#let modifier(note) = {
  h(3pt)
  if note == " " { h(24pt) + write-in(14pt) } else { text(size: 11.5pt, bottom-edge: "baseline", weight: "bold", fill: accent, note) }
}

// Needs a context.
#let band(first, rest, note, width) = {
  let lead = (width - 2 * gutter) / 3
  let each = (width - lead) / calc.max(1, rest.len()) - plaque-gap
  let widths = (lead,) + (each,) * rest.len()
  let bodies = (tracker(first, lead), ..rest.map(data => plaque(data, each, note)))
  let heights = bodies.zip(widths).map(((body, width)) => measure(body, width: width).height)
  grid(
    columns: widths,
    rows: calc.max(40pt, ..heights),
    column-gutter: plaque-gap,
    frame(1.1pt + ink) + bodies.first(),
    ..bodies.slice(1).map(body => frame(0.6pt + ink) + body),
  )
}

#let game-mark(game, kind) = align(right, {
  text(font: display, size: 14pt, fill: accent, game)
  linebreak()
  caps(size: 8pt, fill: soft, kind)
})

#let nameplate(name, under, mark, width) = {
  grid(
    columns: (1fr, 104pt),
    column-gutter: 8pt,
    align: bottom,
    {
      fitted(name, 29pt, 15pt, width - 112pt, font: display)
      v(3.5pt)
      block(under)
    },
    mark,
  )
  v(5pt)
  double-rule
}

#let blanks(labels) = {
  v(5pt)
  for label in labels {
    label-text(label)
    h(3pt)
    write-in(if label == labels.first() { 3fr } else if label == "Level" { 0.6fr } else { 1.5fr })
    h(5pt)
  }
}

// Needs a context.
#let masthead(sheet, width) = {
  let side = 104pt
  let room = if sheet.portrait == none { width } else { width - side - 10pt }
  let under = text(size: 11pt, style: "italic", sheet.byline)
  let mark = game-mark(sheet.game, "Character record")
  let body = {
    nameplate(sheet.name, if sheet.blanks == () { under }, mark, room)
    if sheet.blanks != () { block(inset: (top: 6pt), blanks(sheet.blanks)) }
    v(8pt)
    band(sheet.health, sheet.tiles, unit, room)
    v(plaque-gap)
    band(sheet.experience, sheet.scores, modifier, room)
  }
  if sheet.portrait == none { return block(width: width, body) }
  let portrait = image(sheet.portrait, width: 100%, height: 100%, fit: "cover")
  grid(
    columns: (side, room),
    rows: measure(body, width: room).height,
    column-gutter: 10pt,
    block(width: 100%, height: 100%, stroke: 0.9pt + ink, inset: 2.5pt, portrait),
    body,
  )
}
