import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import type { ArgumentsOf } from '../../src-main/api/table.ts'
import type { OpenProject } from '../../src-main/project/edit.ts'
import type { ProjectReport } from '../../src-main/project/report.ts'
import { asCallError, call, type CallError } from '../host/connection.ts'
import { useAddress } from '../shell/address.ts'
import { useFeedback } from './feedback.ts'

export type Edits = NonNullable<ArgumentsOf<'project.save'>['edits']>

const RECENT_KEY = 'recent projects'
const MOST_RECENT = 5

/** The open project file, which the user's editor and git may change at any time. */
export const useProject = defineStore('project', () => {
  const feedback = useFeedback()
  const path = useAddress<string>('/project', 'file', '')
  const chosen = useAddress<string>('/project', 'id', '', { replace: true })
  const tab = useAddress<string>('/project', 'tab', 'Requirements')
  const recent = ref((localStorage.getItem(RECENT_KEY) ?? '').split('\n').filter(Boolean))

  const opened = shallowRef<OpenProject>()
  const error = shallowRef<CallError>()
  /** Changes with the project file and with every file that it names. */
  const stamp = ref('')
  /** Text that is not saved yet, and the revision that it was made from. */
  const draft = shallowRef<{ text: string; revision: string }>()
  const checked = shallowRef<{ report: ProjectReport; stamp: string }>()
  const isChecking = ref(false)

  const isStale = computed(() => checked.value !== undefined && checked.value.stamp !== stamp.value)
  const isInConflict = computed(() => draft.value !== undefined && draft.value.revision !== opened.value?.revision)
  const results = computed(() => new Map(checked.value?.report.results.map((each) => [each.id, each])))

  /** Looks at the disk are numbered, so that a late answer never replaces a newer one. */
  let [asked, answered] = [0, 0]

  /** Follows the disk. */
  async function refresh(): Promise<void> {
    const [file, mine] = [path.value, ++asked]
    if (!file) return
    try {
      const now = await call('folder.stamp', { path: file })
      const fresh = now === stamp.value && opened.value ? opened.value : await call('project.open', { path: file })
      if (file === path.value && (mine > answered || !opened.value))
        [opened.value, stamp.value, error.value, answered] = [fresh, now, undefined, mine]
    } catch (failure) {
      if (file === path.value) [stamp.value, error.value] = ['', asCallError(failure)]
    }
  }

  watch(
    path,
    () => {
      opened.value = error.value = draft.value = checked.value = undefined
      void refresh()
    },
    { immediate: true, flush: 'sync' },
  )

  /** An empty name closes it. Gives whether the person agreed. */
  async function open(file: string): Promise<boolean> {
    const question = {
      title: 'Discard your changes?',
      detail: 'The project file has changes that are not saved.',
      action: 'Discard',
    }
    if (draft.value && file !== path.value && !(await feedback.confirm(question))) return false
    ;[path.value, chosen.value, tab.value] = [file, '', 'Requirements']
    if (file) recent.value = [...new Set([file, ...recent.value])].slice(0, MOST_RECENT)
    localStorage.setItem(RECENT_KEY, recent.value.join('\n'))
    return true
  }

  function type(text: string): void {
    const revision = draft.value?.revision ?? opened.value!.revision
    draft.value = text === opened.value!.text ? undefined : { text, revision }
  }

  /** It is refused if the file is no longer the revision that the change was made for. */
  async function write(change: { revision: string; text?: string; edits?: Edits }): Promise<boolean> {
    const saved = await feedback.attempt('Saving the project file', () =>
      call('project.save', { path: path.value, ...change }),
    )
    if (saved) [opened.value, stamp.value, answered] = [saved, '', asked]
    if (saved && draft.value?.text === change.text) draft.value = undefined
    else if (saved && change.text !== undefined) draft.value &&= { ...draft.value, revision: saved.revision }
    await refresh()
    return saved !== undefined
  }

  const saveDraft = async (): Promise<boolean> => !draft.value || write(draft.value)

  /** Runs what checks the saved project, and keeps its report. */
  async function checking<Result>(
    label: string,
    work: (signal: AbortSignal) => Promise<Result>,
    reportOf: (result: Result) => ProjectReport,
  ): Promise<Result | undefined> {
    if (isChecking.value || !(await saveDraft())) return undefined
    const file = path.value
    isChecking.value = true
    const done = await feedback.attempt(label, async (signal) => ({
      before: await call('folder.stamp', { path: file }),
      result: await work(signal),
    }))
    await refresh()
    isChecking.value = false
    if (done && file === path.value) checked.value = { report: reportOf(done.result), stamp: done.before }
    return done?.result
  }

  async function check(): Promise<void> {
    const report = await checking(
      'Checking',
      (signal) => call('project.check', { path: path.value }, signal),
      (result) => result,
    )
    const worst = ['violated', 'inconclusive'].flatMap(
      (status) => report?.results.find((each) => each.status === status) ?? [],
    )
    if (!chosen.value && worst.length > 0) chosen.value = worst[0].id
  }

  addEventListener('beforeunload', (event) => draft.value && event.preventDefault())

  return {
    path,
    chosen,
    tab,
    recent,
    opened,
    error,
    stamp,
    draft,
    checked,
    results,
    isChecking,
    isStale,
    isInConflict,
    refresh,
    open,
    type,
    write,
    saveDraft,
    checking,
    check,
  }
})
