/** A document as one page that loads nothing and runs nothing. */
import { htmlPage } from '../html-page.ts'
import { escapeMarkup } from '../markup.ts'
import { textsOf, type Block, type Cell, type Document, type TableBlock, type Text } from './document.ts'
import { FIGURE_FONT, INKS, WASHES, type Figure, type Tone } from './figure.ts'

const TONES = Object.keys(INKS) as Tone[]
const MONOSPACE = "ui-monospace, 'DejaVu Sans Mono', Consolas, monospace"

const STYLE = `
body { max-width: 56rem; overflow-wrap: anywhere }
h1 { margin: 0 0 .8rem } h2 { font-size: 1.3rem; border-bottom: 2px solid #1c2128 } h3 { margin: 2rem 0 .3rem; font-size: 1.05rem } h4 { margin: 1.1rem 0 .2rem }
h2, h3, h4 { break-after: avoid } p { margin: .4rem 0 } nav { margin: 1rem 0 }
table { width: 100%; table-layout: fixed; margin: .4rem 0 .8rem } td, th { vertical-align: top; padding: .25rem .6rem .25rem 0 } tr { break-inside: avoid }
th { position: static; vertical-align: bottom } th[scope=row] { box-shadow: none; vertical-align: top; font-weight: 400; color: ${INKS.muted} }
code, pre { font: 12.5px/1.5 ${MONOSPACE} } pre { padding: .6rem; background: ${WASHES.plain}; white-space: pre-wrap }
td a { color: inherit } figure { margin: .8rem 0 } footer { margin-top: 3rem; color: ${INKS.muted} }
.banner { padding: .7rem 1rem; font-size: 1.1rem; font-weight: 600; border-left: 4px solid }
.signatures { display: flex; gap: 1.5rem; margin-top: 3rem } .signatures span { flex: 1; border-top: 1px solid; color: ${INKS.muted} }
${TONES.map((tone) => `.${tone} { color: ${INKS[tone]} } .banner.${tone} { background: ${WASHES[tone]} }`).join('\n')}
@media print { .page { break-before: page } }
`

function inline({ text, tone, isCode, isStrong, link }: Text): string {
  const tag = isCode ? 'code' : isStrong ? 'strong' : 'span'
  const html = `<${tag}${tone ? ` class="${tone}"` : ''}>${escapeMarkup(text)}</${tag}>`
  return link && text ? `<a href="#${link}">${html}</a>` : html
}

function table({ header, rows, widths }: TableBlock): string {
  const total = widths.reduce((sum, each) => sum + each)
  const cell = (content: Cell, column: number): string => {
    const html = textsOf(content)
      .map((each) => `<div>${inline(each)}</div>`)
      .join('')
    return !header && column === 0 ? `<th scope="row">${html}</th>` : `<td>${html}</td>`
  }
  return [
    `<table><colgroup>${widths.map((each) => `<col style="width:${((100 * each) / total).toFixed(1)}%">`).join('')}</colgroup>`,
    header ? `<thead><tr>${header.map((each) => `<th>${escapeMarkup(each)}</th>`).join('')}</tr></thead>` : '',
    ...rows.map((row) => `<tr>${row.map(cell).join('')}</tr>`),
    '</table>',
  ].join('\n')
}

function svg({ width, height, title, strokes, labels }: Figure): string {
  return [
    `<svg role="img" aria-label="${escapeMarkup(title)}" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-size="${FIGURE_FONT}" font-family="${MONOSPACE}">`,
    ...strokes.map(({ d, at, tone, fill }) => {
      const paint = fill
        ? `fill="${(fill === 'wash' ? WASHES : INKS)[tone]}"`
        : `fill="none" stroke="${INKS[tone]}" stroke-width="${tone === 'faint' ? 0.5 : 1.3}"`
      return `<path d="${d}" ${paint}${at ? ` transform="translate(${at.join(' ')})"` : ''}/>`
    }),
    ...labels.map(
      ({ x, y, text, anchor, tone }) =>
        `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${INKS[tone]}">${escapeMarkup(text)}</text>`,
    ),
    '</svg>',
  ].join('')
}

function html(block: Block): string {
  switch (block.kind) {
    case 'heading': {
      const { level, id, text, startsPage } = block
      return `<h${level}${id ? ` id="${id}"` : ''}${startsPage ? ' class="page"' : ''}>${escapeMarkup(text)}</h${level}>`
    }
    case 'paragraph':
      return `<p>${inline(block)}</p>`
    case 'banner':
      return `<p class="banner ${block.tone}">${escapeMarkup(block.text)}</p>`
    case 'listing':
      return `<pre>${block.text.replaceAll('\t', '    ').split('\n').map(escapeMarkup).join('\n')}</pre>`
    case 'figure':
      return `<figure>${svg(block.figure)}<figcaption>${escapeMarkup(block.caption)}</figcaption></figure>`
    case 'signatures':
      return `<p class="signatures">${block.labels.map((each) => `<span>${escapeMarkup(each)}</span>`).join('')}</p>`
    case 'table':
      return table(block)
  }
}

export function documentToHtml({ title, footer, blocks }: Document): string {
  const chapters = blocks.flatMap((each) =>
    each.kind === 'heading' && each.level === 2 ? inline({ text: each.text, link: each.id }) : [],
  )
  const body = [`<nav>${chapters.join(' ')}</nav>`, ...blocks.map(html), `<footer>${escapeMarkup(footer)}</footer>`]
  return htmlPage(title, body, { style: STYLE })
}
