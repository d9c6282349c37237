// Character sheets, one after another.

#import "style.typ": *
#import "masthead.typ": masthead
#import "columns.typ": flowing, one-page, ruled-gaps

#let data = json("data.json")
#let area = text-area(data.paper)
#let under-masthead = 10pt
// From the most generous to the tightest. `air` is the space above and below a row, and `lines`
// the most that a sheet may have for that setting to be worth a try.
#let settings = (
  (columns: 2, size: 11pt, air: 3pt, lines: 68),
  (columns: 3, size: 9.6pt, air: 2.8pt, lines: 108),
  (columns: 3, size: 9pt, air: 1.9pt, lines: 150),
  (columns: 3, size: 8.6pt, air: 1.2pt, lines: 175),
)
#let flow = settings.at(2)

#show: styled.with(data.paper, data.title)

#let opening(sheet) = {
  bookmark(sheet.name)
  if sheet.attachment != none {
    pdf.attach(
      unbroken(sheet.attachment.name),
      read(sheet.attachment.file, encoding: none),
      mime-type: "application/json",
      description: "The character, for Rollbook",
    )
  }
}

#let running-head(sheet) = {
  set par(leading: 0.1em)
  fitted(sheet.name, 13pt, 8pt, area.width * 0.6, font: display)
  h(1fr)
  box(quiet(style: "italic", size: 9pt, sheet.game))
}

#let several-pages(sheet, number, top-matter, top-height) = {
  let (start, mark) = (label("start" + str(number)), label("panel" + str(number)))
  let folio(place) = place.page() - locate(start).page() + 1
  set page(
    columns: flow.columns,
    header: context if folio(here()) > 1 { running-head(sheet) },
    footer: context foot(sheet, [Page #folio(here()) of #folio(query(mark).last().location())]),
    background: context {
      let top = margin.top + if folio(here()) == 1 { top-height } else { 0pt }
      ruled-gaps(mark, flow.columns, area, top)
    },
  )
  set columns(gutter: gutter)
  place(top, scope: "parent", float: true, clearance: under-masthead, {
    [#metadata(none)#start] + top-matter
  })
  sized(flow.size, flowing(sheet.panels, flow.air, mark))
}

#let character(sheet, number) = context {
  let head = masthead(sheet, area.width)
  let top-height = measure(head, width: area.width).height + under-masthead
  for (columns, size, air, lines) in settings {
    if sheet.lines > lines { continue }
    let body = one-page(sheet.panels, columns, size, air, area.width, area.height - top-height)
    if body != none {
      let all = opening(sheet) + head + v(under-masthead) + sized(size, body)
      return page(footer: foot(sheet, none), all)
    }
  }
  several-pages(sheet, number, opening(sheet) + head, top-height)
}

#for (number, sheet) in data.sheets.enumerate() {
  character(sheet, number)
  pagebreak(weak: true)
}
