// The top of page one: who the character is, and the numbers that stay in sight.

#import "style.typ": *

#let plaque-height = 41pt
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
  box(height: 15pt)
  fitted(value, 21pt, 9pt, width, weight: "bold")
}

// A number that changes in play, with room beside it for a pencil.
#let tracker(data, width) = {
  frame(1.1pt + ink)
  pad(x: 9pt, top: 5pt, bottom: 6.5pt, {
    label-text(data.label)
    h(1fr)
    text(size: 8.5pt, data.note)
    v(4pt)
    block(big(data.value, 0.45 * width))
  })
}

#let plaque(data, width, note) = {
  frame(0.6pt + ink)
  pad(x: 3pt, top: 5pt, bottom: 6.5pt, align(center, {
    fitted(data.label, 9pt, 7.5pt, width - 6pt, features: ("smcp", "c2sc"), weight: "semibold", fill: soft)
    v(4pt)
    block({
      big(data.value, if data.note == "" { width - 8pt } else { width - 24pt })
      if data.note != "" { note(data.note) }
    })
  }))
}

#let unit(note) = text(size: 9pt, fill: soft, " " + note)
#let modifier(note) = {
  h(3pt)
  if note == " " { write-in(15pt) } else { text(size: 11.5pt, weight: "bold", fill: accent, note) }
}

#let band(first, rest, note, width) = {
  let lead = (width - 2 * gutter) / 3
  let each = (width - lead - rest.len() * plaque-gap) / calc.max(1, rest.len())
  grid(
    columns: (lead,) + (each,) * rest.len(),
    column-gutter: plaque-gap,
    tracker(first, lead),
    ..rest.map(data => plaque(data, each, note)),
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
  block(width: width, grid(
    columns: (side, room),
    column-gutter: 10pt,
    place(block(width: side, height: 100%, stroke: 0.9pt + ink, inset: 2.5pt, portrait)),
    body,
  ))
}
