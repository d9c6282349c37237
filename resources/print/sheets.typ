// Character sheets, one after another.

#import "style.typ": *
#import "masthead.typ": masthead
#import "columns.typ": flowing, measured, one-page, one-page-columns, pages-taken, ruled-gaps
#import "cards.typ": card-pages

#let under-masthead = 10 * pt
#let depth-under(top) = area.height - top - 0.01pt
// From the most generous to the tightest. `air` is the space above and below a row, `lines` the
// most that a sheet may have for one page to be worth a try, `stretch` about how tall a panel is
// beside the tightest, and `spare` the ruled lines under the main list when it flows.
#let settings = (
  (columns: 2, size: 11 * pt, air: 3 * pt, lines: 68, stretch: 1.24, spare: 5),
  (columns: 2, size: 10 * pt, air: 2.4 * pt, lines: 0, stretch: 1.07, spare: 4),
  (columns: 3, size: 9.6 * pt, air: 2.8 * pt, lines: 108, stretch: 1.25, spare: 3),
  (columns: 3, size: 9 * pt, air: 1.9 * pt, lines: 135, stretch: 1.1, spare: 3),
  (columns: 3, size: 8.6 * pt, air: 1.2 * pt, stretch: 1, spare: 0),
)
#let settings = if narrow {
  settings.slice(2).map(setting => setting + (columns: if phone { 1 } else { 2 }, lines: 0))
} else { settings }
#let (usual, tightest) = settings.slice(-2)
// A sheet with more lines takes so many pages that the last hardly matters.
#let most-lines-measured = 700

#show: styled.with(data.title)

#let attached(sheet) = {
  if sheet.attachment != none {
    pdf.attach(
      read(sheet.attachment.name-file),
      read(sheet.attachment.file, encoding: none),
      mime-type: "application/json",
      relationship: "source",
      description: sheet.attachment.description,
    )
  }
}

#let running-head(sheet) = {
  set par(leading: 0.1em)
  fitted(sheet.name, 13 * pt, 8 * pt, area.width * 0.6, font: display)
  h(1fr)
  box(quiet(style: "italic", size: 9 * pt, sheet.game))
}

// The most generous setting that takes no more pages than the tightest, so that the last page is
// well used. `heights` are the panels' at the tightest. Needs a context.
#let filling(panels, heights, top-height) = {
  let pages(heights, setting) = pages-taken(panels, heights, setting, top-height)
  let fewest = pages(heights, tightest)
  // Measuring is slow, so a guess rules out most.
  settings.find(setting => setting == tightest or (
    pages(heights.map(height => height * setting.stretch), setting) <= fewest
      and pages(measured(panels, setting), setting) <= fewest
  ))
}

// The setting that suits a sheet and, if it fits one page, what goes in each column. Needs a context.
#let planned(sheet) = {
  let top = measure(masthead(sheet, area.width), width: area.width).height + under-masthead
  let flow = usual
  for setting in settings {
    if sheet.lines > if setting == tightest { most-lines-measured } else { setting.lines } { continue }
    let heights = measured(sheet.panels, setting)
    let columns = one-page-columns(sheet.panels, heights, setting.columns, depth-under(top))
    if columns != none and not narrow {
      return (setting: setting, top: top, columns: columns, heights: heights)
    }
    if setting == tightest { flow = filling(sheet.panels, heights, top) }
  }
  (setting: flow, top: top, columns: none)
}

// All of a character's pages. Needs a context.
#let laid-out(sheet, plan, label) = {
  let (setting, top) = plan
  masthead(sheet, area.width) + v(under-masthead)
  if plan.columns != none {
    let body = one-page(sheet.panels, plan.heights, plan.columns, setting, depth-under(top))
    sized(setting.size, body)
  } else {
    let mark = place([#metadata((columns: setting.columns, top: top))#label])
    columns(setting.columns, gutter: gutter, {
      sized(setting.size, flowing(sheet.panels, setting, mark))
      if narrow { block(breakable: false, mark + closing-credit(sheet) + mark) }
    })
  }
}

// Typst sets a document again until its page numbers settle, and would measure afresh each time.
// So the first pass only leaves the plan, and the later ones find it. Needs a context.
#let by-plan(sheet, label, mark) = {
  let found = query(label)
  let plan = if found == () { planned(sheet) } else { found.first().value }
  place([#metadata(plan)#label])
  if found != () { laid-out(sheet, plan, mark) }
}

// All the measuring is inside a block, so that Typst can give each character its own thread.
#let character(sheet, number) = {
  let (start, plan, mark) = ("start", "plan", "panel").map(name => label(name + str(number)))
  let folio(place) = place.page() - locate(start).page() + 1
  page(
    header: context if folio(here()) > 1 { running-head(sheet) },
    footer: context foot(sheet, {
      let ends = query(mark)
      let last = if ends == () { 1 } else { folio(ends.last().location()) }
      if last > 1 [Page #folio(here()) of #last]
    }),
    background: if not phone { context ruled-gaps(mark, folio(here()) == 1) },
    [#metadata(none)#start] + attached(sheet) + block(width: 100%, context by-plan(sheet, plan, mark)),
  )
}

#for (number, sheet) in data.sheets.enumerate() {
  character(sheet, number)
  if sheet.cards != () { card-pages(sheet, running-head(sheet)) }
}
