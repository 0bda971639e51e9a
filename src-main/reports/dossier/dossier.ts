/** The dossier: all that a reviewer needs in order to sign for a project's requirements. These are its facts. */
import type { Span } from '../../diagnostics/diagnostic.ts'
import type { NamedOutput } from '../../explain/named-outputs.ts'
import type { Skipped } from '../../language/unread.ts'
import type { ProjectReport } from '../../project/report.ts'
import type { Figure } from './figure.ts'

export interface Suspects {
  lines: { span: Span; instance: string; text: string }[]
  /** The rungs or networks that they stand in. */
  figures: Figure[]
  /** Why there are none. */
  shortfall?: string
}

export interface Dossier {
  report: ProjectReport
  madeAt: Date
  /** Of ScanBench. */
  version: string
  /** Whether only some of the project's requirements were asked for. */
  isPartial: boolean
  /** Paths are from the project's folder. */
  files: { path: string; sha256: string }[]
  /** Of the list of those, as `sha256sum` prints it. */
  fingerprint: string
  skipped: Skipped[]
  /** By the requirement's id. */
  suspects: Map<string, Suspects>
  outputs: { top?: string; outputs: NamedOutput[] }[]
}
