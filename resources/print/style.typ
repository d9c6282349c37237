// Type, colour and the small marks that every page shares.

#import "paper.typ": *

#let ink = rgb("#1a1714")
#let soft = rgb("#4d4741")
// Dark enough to read as black on a grey printer.
#let accent = rgb("#7a231c")
#let hairline = 0.35 * pt + rgb("#a9a197")
#let display = ("EB Garamond 12", "Libertinus Serif", "Inter")

#let gutter = 13 * pt
// Ruled lines are this far apart: enough for a pencil.
#let pitch = 15.5 * pt

#let break-mark = "\u{200b}"
#let unbroken(words) = words.replace(break-mark, "")

#let styled(title, body) = {
  set document(title: unbroken(title))
  set page(..paper, margin: margin, header-ascent: 7 * pt, footer-descent: 7 * pt)
  set text(font: ("Libertinus Serif", "Inter"), size: 9 * pt, fill: ink, number-type: "lining")
  set text(lang: "en", top-edge: 0.7em, bottom-edge: -0.2em)
  set par(leading: 0.2em, spacing: 0.5em)
  set block(spacing: 0pt)
  set table(stroke: none, inset: 0pt)
  show heading: set text(weight: "regular")
  // An empty box is a place to break a word that, unlike the character, doesn't hinder a search.
  // The rule is slow, so it applies only where it is needed.
  if read("data.json").contains(break-mark) {
    // A whole run of text at once, since Typst gives up after 512 matches in a paragraph.
    show regex("(?s).*" + break-mark + ".*"): it => it.text.split(break-mark).join(box())
    body
  } else { body }
}

// Lines of one height whatever sizes are in them, so that the cells of a row share a baseline.
#let sized(size, body) = text(size: size, top-edge: 0.72 * size, bottom-edge: -0.2 * size, body)

// Content that is a heading to a screen reader. One of level 1 has a bookmark.
#let titled(level, words, body, ..more) = {
  show heading: _ => body
  heading(level: level, bookmarked: if level == 1 { auto } else { false }, ..more, unbroken(words))
}

// Apart from a panel's title, which would make another wherever it is repeated.
#let bookmark(words) = place(titled(2, words, none, bookmarked: true))

#let quiet = text.with(size: 0.87em, fill: soft)
#let strong-figure = text.with(size: 1.07em, weight: "bold")
// Capitals stay capitals: if both cases shared a glyph, copied text would mix them up.
#let caps = text.with(features: ("smcp",), tracking: 0.04em)
#let label-text = caps.with(size: 8.8 * pt, weight: "semibold", fill: soft)
#let title-text = text.with(
  features: ("smcp",),
  tracking: 0.04em,
  size: 10.2 * pt,
  top-edge: 7 * pt,
  bottom-edge: -2 * pt,
  weight: "bold",
  fill: accent,
)

#let write-in(width) = box(width: width, height: 0.9em, baseline: 0.15em, stroke: (
  bottom: 0.45 * pt + soft,
))

// Large type that steps down to fit its width, and wraps rather than go below `least`.
#let fitted(words, size, least, width, ..style) = {
  // Measuring is slow, and few letters are wider than this.
  if words.len() * 0.75 * size <= width { return text(size: size, ..style, words) }
  context {
    let natural = measure(text(size: size, ..style, words)).width
    let scale = if natural > width { 0.98 * width / natural } else { 1 }
    text(size: calc.max(least, size * scale), ..style, words)
  }
}

#let double-rule = block(width: 100%, height: 2.4 * pt, stroke: (
  top: 1.3 * pt + accent,
  bottom: 0.4 * pt + accent,
))

#let ruled(height) = {
  let count = int(height / pitch + 0.15)
  place(curve(stroke: hairline, ..for index in range(count) {
    let y = (index + 1) * height / count
    (curve.move((0%, y)), curve.line((100%, y)))
  }))
}

#let panel-rule = 0.7 * pt + ink

// Lines to write on, under a title where there is room for one.
#let writing-room(title, height) = block(width: 100%, height: height, {
  let lead = if title != none and height > 3 * pitch { 13 * pt } else { 0pt }
  if lead > 0pt {
    place(block(width: 100%, height: lead, stroke: (bottom: panel-rule), inset: (bottom: 2 * pt), {
      align(bottom, title-text(title))
    }))
  }
  place(dy: lead, block(width: 100%, ruled(height - lead)))
})

#let foot(data, folio) = {
  set text(size: 8 * pt, fill: soft)
  grid(
    columns: (1fr, auto),
    column-gutter: 12 * pt,
    {
      if data.legend != "" and not narrow { text(fill: ink, data.legend + "\n") }
      if not narrow { text(size: 6.8 * pt, data.credit) }
    },
    folio,
  )
}

// A narrow page has no room for these at its foot, so each comes once.
#let opening-legend(data) = if narrow and data.legend != "" {
  block(above: 4 * pt, text(size: 7.5 * pt, data.legend))
}
#let closing-credit(data) = if narrow { block(above: 6 * pt, text(size: 7.5 * pt, fill: soft, data.credit)) }
