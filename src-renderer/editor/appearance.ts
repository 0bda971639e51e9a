import { syntaxHighlighting } from '@codemirror/language'
import type { Extension } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { highlightStyle } from './languages.ts'

const theme = EditorView.theme({
  '&': { color: 'var(--text)', fontSize: '12px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-code)', fontVariantLigatures: 'none', lineHeight: '19px' },
  '.cm-content': { caretColor: 'var(--text)' },
  '.cm-placeholder': { color: 'var(--text-muted)' },
  '.cm-gutters': { background: 'var(--surface)', color: 'var(--text-muted)', border: 'none' },
  '.cm-lineNumbers .cm-gutterElement': { padding: '0 10px 0 16px', fontSize: '11px' },
  '.cm-panels, .cm-tooltip': {
    background: 'var(--surface-raised)',
    color: 'var(--text)',
    borderColor: 'var(--line-strong)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--font-code)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 8px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--selected)', color: 'var(--text)' },
  '.cm-completionDetail': { color: 'var(--text-muted)', fontStyle: 'normal' },
  '.cm-button, .cm-textfield': {
    background: 'var(--surface-raised)',
    borderColor: 'var(--line-strong)',
    fontSize: '12px',
  },
  '.cm-searchMatch': { background: 'var(--warning-wash)' },
  '.cm-searchMatch-selected': { outline: '1px solid var(--warning)' },
  '.cm-note': { marginLeft: '4px', padding: '1px 4px', borderRadius: '4px', fontSize: '11px' },
  '.cm-note-value': { background: 'var(--hover)', color: 'var(--text-muted)' },
  '.cm-note-changed': { background: 'var(--selected)', color: 'var(--accent)', fontWeight: '600' },
  '.cm-note-bad': { marginLeft: '14px', background: 'var(--bad-wash)', color: 'var(--bad)' },
  '.cm-note-warning': { marginLeft: '14px', background: 'var(--warning-wash)', color: 'var(--warning)' },
  '.cm-shaded': { background: 'color-mix(in srgb, var(--bad-wash) var(--shade), transparent)' },
})

const styleNonce = document.querySelector<HTMLMetaElement>('meta[name="style-nonce"]')?.content ?? ''

/** What every editor shares. */
export function appearance(label: string): Extension {
  return [
    theme,
    syntaxHighlighting(highlightStyle),
    EditorView.cspNonce.of(styleNonce),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ]
}

/** Left to itself, Chromium replaces a selection with inline styles, which the content policy refuses. */
function typeOverSelection({ inputType, data }: InputEvent, editor: EditorView): boolean {
  if (inputType !== 'insertText' || data === null || editor.state.selection.main.empty) return false
  editor.dispatch(editor.state.replaceSelection(data), { userEvent: 'input.type' })
  return true
}

export const typingOverSelections = EditorView.domEventHandlers({ beforeinput: typeOverSelection })
