import {
  ChartColumn,
  ClipboardCheck,
  Columns2,
  FlaskConical,
  Grid3x3,
  House,
  Library,
  ListOrdered,
  Users,
  Wrench,
} from 'lucide-vue-next'
import type { RouteRecordRaw } from 'vue-router'

const START = { path: '/start', title: 'Start', icon: House, view: () => import('../views/StartView.vue') }
const PROJECT = {
  path: '/project',
  title: 'Project',
  icon: ClipboardCheck,
  view: () => import('../views/project/ProjectView.vue'),
}

/** In the order of the work. */
const COMPARING = [
  { path: '/library', title: 'Library', icon: Library, view: () => import('../views/library/LibraryView.vue') },
  { path: '/tools', title: 'Tools', icon: Wrench, view: () => import('../views/tools/ToolsView.vue') },
  { path: '/ranking', title: 'Ranking', icon: ListOrdered, view: () => import('../views/tools/RankingView.vue') },
  {
    path: '/experiments',
    title: 'Experiments',
    icon: FlaskConical,
    view: () => import('../views/experiments/ExperimentsView.vue'),
  },
  { path: '/results', title: 'Results', icon: Grid3x3, view: () => import('../views/results/ResultsView.vue') },
  { path: '/charts', title: 'Charts', icon: ChartColumn, view: () => import('../views/charts/ChartsView.vue') },
  { path: '/compare', title: 'Compare', icon: Columns2, view: () => import('../views/compare/CompareView.vue') },
  {
    path: '/cooperation',
    title: 'Cooperation',
    icon: Users,
    view: () => import('../views/cooperation/CooperationView.vue'),
  },
]

export const SCREEN_GROUPS = [[START, PROJECT], COMPARING]

/** In the order of their shortcuts. */
export const SCREENS = [...COMPARING, PROJECT]

export const ROUTES: RouteRecordRaw[] = [
  ...SCREEN_GROUPS.flat().map(({ path, view }) => ({ path, component: view })),
  { path: '/experiments/new', component: () => import('../views/experiments/NewExperimentView.vue') },
  { path: '/:unknown(.*)*', redirect: () => ({ path: '/start' }) },
]
