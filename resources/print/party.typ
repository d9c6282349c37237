// The referee's sheet: eight characters to a page, in marching order.

#import "style.typ": *
#import "masthead.typ": frame, game-mark, nameplate

#let party = json("data.json")
#let area = text-area(party.paper)
#let gap = 8pt
#let card-width = (area.width - gap) / 2
#let inset = 9pt

#show: styled.with(party.paper, party.name)
#set page(footer: context foot(party, counter(page).display((page, last) => {
  if last > 1 [Page #page of #last]
}, both: true)))

#let figures(entries, size) = if entries != () {
  let rows = entries.chunks(8).map(row => grid(
    columns: (auto,) * row.len(),
    column-gutter: 1fr,
    row-gutter: 2pt,
    align: center,
    inset: (x: 1.5pt),
    ..row.map(entry => text(size: 8.3pt, fill: soft, entry.label)),
    ..row.map(entry => {
      text(size: if entry.value.len() > 7 { 8pt } else { size }, weight: "bold", entry.value)
      if entry.note != "" { quiet(" " + entry.note) }
    }),
  ))
  block(width: 100%, stroke: (top: hairline), inset: (y: 3.5pt), rows.join(v(3pt)))
}

#let fact(entry) = {
  label-text(size: 8.5pt, entry.label)
  " "
  if entry.value == "" { write-in(1fr) } else { text(size: 9pt, entry.value) }
}

#let card(place-in-order, member) = pad(x: inset, y: 7pt, {
  bookmark(member.name)
  let side = 84pt
  grid(
    columns: (1fr, side),
    column-gutter: 6pt,
    {
      text(size: 11pt, weight: "bold", fill: accent, str(place-in-order) + "  ")
      fitted(member.name, 16pt, 10pt, card-width - 2 * inset - side - 26pt, font: display)
      v(2pt)
      block(text(size: 8.4pt, style: "italic", member.byline))
    },
    block(width: 100%, stroke: 0.8pt + ink, inset: (x: 4pt, y: 3pt), {
      label-text(size: 8pt, member.health.label)
      v(2pt)
      let (value, note) = member.health
      block(fitted(value, 15pt, 8pt, side - 8pt, weight: "bold") + " " + quiet(note))
    }),
  )
  v(4pt)
  figures(member.tiles, 14pt)
  figures(member.figures, 12pt)
  let (unfilled, given) = (true, false).map(empty => {
    member.facts.filter(entry => (entry.value == "") == empty).map(fact)
  })
  block(width: 100%, stroke: (top: hairline), inset: (top: 4pt), {
    if given != () { par(given.join(h(1em, weak: true))) }
    if unfilled != () { par(unfilled.join(h(0.6em))) }
  })
})

// Needs a context.
#let framed(height, card) = {
  let spare = height - measure(card, width: card-width).height
  frame(0.6pt + ink)
  card
  place(dy: -6pt, pad(x: inset, block(width: 100%, ruled(calc.max(0pt, spare - 3pt)))))
}

#let head = block(width: area.width, {
  let treasure = {
    label-text("Common treasure") + " " + text(size: 11pt, weight: "bold", party.treasure)
    " " + write-in(1fr)
  }
  nameplate(party.name, treasure, game-mark(party.game, "Party record"), area.width)
  v(gap)
})

#context for members in party.members.enumerate(start: 1).chunks(8) {
  let room = area.height - measure(head).height
  let pairs = members.map(((place, member)) => card(place, member)).chunks(2)
  let needs = pairs.map(pair => calc.max(..pair.map(card => measure(card, width: card-width).height)))
  // Four rows share the page. One with more to say takes from the others, or runs over.
  let spare = room - 3 * gap - needs.sum() - (4 - needs.len()) * calc.min(..needs) - 0.1pt
  let heights = needs.map(need => need + calc.max(0pt, spare) / 4)
  pagebreak(weak: true)
  head
  grid(
    columns: (card-width,) * 2,
    rows: heights,
    gutter: gap,
    ..pairs.zip(heights).map(((pair, height)) => pair.map(framed.with(height))).flatten(),
  )
  let rest = room - heights.sum() - heights.len() * gap - 0.1pt
  if rest > 3 * pitch { v(gap) + writing-room("Notes from play", rest) }
}
