<script setup lang="ts">
import type { Trace } from '../../../src-main/program/trace.ts'
import EmptyState from '../../components/EmptyState.vue'
import QueryResult from '../../components/QueryResult.vue'
import { call } from '../../host/connection.ts'
import { useQuery } from '../../host/query.ts'
import { saveTest } from '../../trace/save-test.ts'
import StoryView from '../../trace/StoryView.vue'

const { task, trace } = defineProps<{ task: number; trace: Trace; isViolation: boolean }>()

const story = useQuery('explain.story', () => ({ task, trace }))
</script>

<template>
  <QueryResult v-slot="{ value }" :query="story" waiting="Taking out what does not bear on it…">
    <div v-if="value" class="scroll padded stack" tabindex="0">
      <StoryView :story="value" :is-violation />
      <p v-if="value.dependsOn.length > 0" class="notice">This run needs: {{ value.dependsOn.join('; ') }}.</p>
      <div v-if="isViolation">
        <button
          type="button"
          class="button"
          @click="saveTest((signal) => call('dossier.tcunit', { task, trace }, signal))"
        >
          Save as a TcUnit test
        </button>
      </div>
    </div>
    <EmptyState v-else title="No story">Only a requirement on a PLC program has one.</EmptyState>
  </QueryResult>
</template>
