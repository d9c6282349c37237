// Type, colour and the small marks that every page shares.

#let ink = rgb("#1a1714")
#let soft = rgb("#4d4741")
// Dark enough to read as black on a grey printer.
#let accent = rgb("#7a231c")
#let hairline = 0.35pt + rgb("#a9a197")
#let display = ("EB Garamond 12", "Libertinus Serif", "Inter")

#let margin = (x: 32pt, top: 38pt, bottom: 42pt)
#let gutter = 13pt
// Ruled lines are this far apart: enough for a pencil.
#let pitch = 15.5pt

#let papers = (
  a4: (width: 210mm, height: 297mm),
  letter: (width: 8.5in, height: 11in),
)

#let text-area(paper) = (
  width: papers.at(paper).width - 2 * margin.x,
  height: papers.at(paper).height - margin.top - margin.bottom,
)

#let break-mark = "\u{200b}"
#let unbroken(words) = words.replace(break-mark, "")

#let styled(paper, title, body) = {
  set document(title: unbroken(title))
  set page(..papers.at(paper), margin: margin, header-ascent: 7pt, footer-descent: 7pt)
  set text(font: ("Libertinus Serif", "Inter"), size: 9pt, fill: ink, number-type: "lining")
  set text(top-edge: 0.7em, bottom-edge: -0.2em)
  set par(leading: 0.2em, spacing: 0.5em)
  set block(spacing: 0pt)
  // Headings are there for the bookmarks.
  show heading: none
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

#let bookmark(name) = place(heading(unbroken(name)))

#let quiet = text.with(size: 0.87em, fill: soft)
#let strong-figure = text.with(size: 1.07em, weight: "bold")
// Capitals stay capitals: if both cases shared a glyph, copied text would mix them up.
#let caps = text.with(features: ("smcp",), tracking: 0.04em)
#let label-text = caps.with(size: 8.8pt, weight: "semibold", fill: soft)
#let title-text = text.with(
  features: ("smcp",),
  tracking: 0.04em,
  size: 10.2pt,
  top-edge: 7pt,
  bottom-edge: -2pt,
  weight: "bold",
  fill: accent,
)

#let write-in(width) = box(width: width, height: 0.9em, baseline: 0.15em, stroke: (
  bottom: 0.45pt + soft,
))

// Large type that steps down to fit its width, and wraps rather than go below `least`.
#let fitted(words, size, least, width, ..style) = context {
  let natural = measure(text(size: size, ..style, words)).width
  let scale = if natural > width { 0.98 * width / natural } else { 1 }
  text(size: calc.max(least, size * scale), ..style, words)
}

#let double-rule = block(width: 100%, height: 2.4pt, stroke: (
  top: 1.3pt + accent,
  bottom: 0.4pt + accent,
))

#let ruled(height) = {
  let count = int(height / pitch + 0.15)
  for index in range(count) {
    place(dy: (index + 1) * height / count, line(length: 100%, stroke: hairline))
  }
}

#let panel-rule = 0.7pt + ink

// Lines to write on, under a title where there is room for one.
#let writing-room(title, height) = block(width: 100%, height: height, {
  let lead = if title != none and height > 3 * pitch { 13pt } else { 0pt }
  if lead > 0pt {
    place(block(width: 100%, height: lead, stroke: (bottom: panel-rule), inset: (bottom: 2pt), {
      align(bottom, title-text(title))
    }))
  }
  place(dy: lead, block(width: 100%, ruled(height - lead)))
})

#let foot(data, folio) = {
  set text(size: 6.8pt, fill: soft)
  grid(
    columns: (1fr, auto),
    column-gutter: 12pt,
    {
      if data.legend != "" { text(size: 8pt, fill: ink, data.legend + "\n") }
      data.credit
    },
    text(size: 8pt, folio),
  )
}
