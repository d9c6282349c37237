// Character sheets, one after another.

#import "style.typ": *
#import "masthead.typ": masthead
#import "columns.typ": flowing, measured, one-page, panel-gap, ruled-gaps
#import "cards.typ": card-pages

#let under-masthead = 10 * pt
// From the most generous to the tightest. `air` is the space above and below a row, `lines` the
// most that a sheet may have for one page to be worth a try, `bulk` about how much paper it takes
// beside the tightest, and `spare` the ruled lines under the main list when it flows.
#let settings = (
  (columns: 2, size: 11 * pt, air: 3 * pt, lines: 68, bulk: 2.05, spare: 5),
  (columns: 2, size: 10 * pt, air: 2.4 * pt, lines: 0, bulk: 1.75, spare: 4),
  (columns: 3, size: 9.6 * pt, air: 2.8 * pt, lines: 108, bulk: 1.42, spare: 3),
  (columns: 3, size: 9 * pt, air: 1.9 * pt, lines: 135, bulk: 1.2, spare: 3),
  (columns: 3, size: 8.6 * pt, air: 1.2 * pt, lines: 700, bulk: 1, spare: 0),
)
#let usual = settings.at(3)
// What a flow loses at the feet of its columns.
#let waste = 1.06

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
// well used. `length` is that of all the panels in one column, at the tightest.
#let filling(length, top-height) = {
  let pages(setting) = calc.ceil((length * waste * setting.bulk / 3 + top-height) / area.height)
  settings.find(setting => pages(setting) == pages(settings.last()))
}

// All of a character's pages. Needs a context.
#let laid-out(sheet, mark) = {
  let head = masthead(sheet, area.width)
  let top-height = measure(head, width: area.width).height + under-masthead
  let flow = if narrow { usual + (columns: if phone { 1 } else { 2 }) } else { usual }
  head + v(under-masthead)
  for setting in settings {
    if narrow or sheet.lines > setting.lines { continue }
    let items = measured(sheet.panels, setting)
    let body = one-page(items, setting.columns, area.height - top-height - 0.01pt)
    if body != none { sized(setting.size, body); return }
    if setting == settings.last() {
      flow = filling(items.map(item => item.height + panel-gap + 2 * pt).sum(), top-height)
    }
  }
  let end(whole) = place([#metadata((whole: whole, columns: flow.columns, top: top-height))#mark])
  columns(flow.columns, gutter: gutter, {
    sized(flow.size, flowing(sheet.panels, flow, end))
    if narrow { closing-credit(sheet) + end(false) }
  })
}

// All the measuring is inside a block, so that Typst can give each character its own thread.
#let character(sheet, number) = {
  let (start, mark) = (label("start" + str(number)), label("panel" + str(number)))
  let folio(place) = place.page() - locate(start).page() + 1
  page(
    header: context if folio(here()) > 1 { running-head(sheet) },
    footer: context foot(sheet, {
      let ends = query(mark)
      let last = if ends == () { 1 } else { folio(ends.last().location()) }
      if last > 1 [Page #folio(here()) of #last]
    }),
    background: if not phone { context ruled-gaps(mark, folio(here()) == 1) },
    [#metadata(none)#start] + attached(sheet) + block(width: 100%, context laid-out(sheet, mark)),
  )
}

#for (number, sheet) in data.sheets.enumerate() {
  character(sheet, number)
  if sheet.cards != () { card-pages(sheet, running-head(sheet)) }
}
