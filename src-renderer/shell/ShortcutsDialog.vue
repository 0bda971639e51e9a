<script setup lang="ts">
import ModalDialog from '../components/ModalDialog.vue'
import { desktop } from '../host/connection.ts'

const control = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl'
// A browser keeps most Ctrl combinations for itself.
const modifier = desktop ? control : 'Alt'

const SHORTCUTS = [
  [`${modifier}+1 … 9`, 'Go to a screen'],
  [`${modifier}+I`, 'Import files'],
  [`${modifier}+N`, 'New experiment'],
  [`${modifier}+E`, 'Export what is shown'],
  ['/', 'Search this screen'],
  ['Arrows, Home, End', 'Move in a list or the matrix, between tabs, or through cycles'],
  ['Enter', 'Open a cell of the matrix'],
  ['Ctrl+Space', 'Complete a name in a property'],
  [`${control}+F`, 'Find in the source'],
  ['Esc', 'Close a dialog or a run'],
  ['?', 'Show this list'],
]
</script>

<template>
  <ModalDialog title="Keyboard shortcuts">
    <dl class="facts">
      <template v-for="[keys, meaning] in SHORTCUTS" :key="keys">
        <dt>
          <span class="tag">{{ keys }}</span>
        </dt>
        <dd>{{ meaning }}</dd>
      </template>
    </dl>
  </ModalDialog>
</template>
