// Character sheets, one after another.

#import "style.typ": *
#import "masthead.typ": masthead
#import "columns.typ": flowing, one-page, ruled-remainder

#let data = json("data.json")
#let area = text-area(data.paper)
#let under-masthead = 10pt
// From the most generous to the tightest. `air` is the space above and below a row.
#let roomy = (columns: 2, size: 10.5pt, air: 2.5pt)
#let close = (columns: 3, size: 9pt, air: 2pt)
#let tight = (columns: 3, size: 8.6pt, air: 1.3pt)

#show: styled.with(data.paper, data.title)

#let opening(sheet) = {
  bookmark(sheet.name)
  if sheet.attachment != none {
    pdf.attach(
      sheet.attachment.name.replace("\u{200b}", ""),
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
  let (start, end) = (label("start" + str(number)), label("end" + str(number)))
  let folio(place) = place.page() - locate(start).page() + 1
  set page(
    columns: close.columns,
    header: context if folio(here()) > 1 { running-head(sheet) },
    footer: context foot(sheet, [Page #folio(here()) of #folio(locate(end))]),
    background: context if here().page() == locate(end).page() {
      let top = margin.top + if folio(here()) == 1 { top-height } else { 0pt }
      ruled-remainder(locate(end).position() + (top: top), close.columns, area)
    },
  )
  set columns(gutter: gutter)
  place(top, scope: "parent", float: true, clearance: under-masthead, top-matter + [#metadata(none)#start])
  flowing(sheet.panels, close.air)
  [#block(height: 0pt, width: 100%)#end]
}

#for (number, sheet) in data.sheets.enumerate() {
  context {
    let head = masthead(sheet, area.width)
    let top-height = measure(head).height + under-masthead
    let settings = if sheet.roomy { (roomy, close, tight) } else { (close, tight) }
    let attempt(settings) = if settings == () {
      several-pages(sheet, number, opening(sheet) + head, top-height)
    } else {
      let (columns, size, air) = settings.first()
      let body = one-page(sheet.panels, columns, size, air, area.width, area.height - top-height)
      if body == none { return attempt(settings.slice(1)) }
      page(footer: foot(sheet, none), opening(sheet) + head + v(under-masthead) + text(size: size, body))
    }
    attempt(settings)
    pagebreak(weak: true)
  }
}
