<script setup lang="ts">
import { ref } from 'vue'
import ModalDialog from '../../components/ModalDialog.vue'
import { useProject } from '../../stores/project.ts'

const { id } = defineProps<{ id: string }>()
const emit = defineEmits<{ close: [] }>()

const store = useProject()
const reason = ref('')

async function accept(): Promise<void> {
  const edits = [{ path: ['accepted', '-'], value: { id, reason: reason.value.trim() } }]
  if (!reason.value.trim() || !(await store.write({ revision: store.opened!.revision, edits }))) return
  emit('close')
  await store.check()
}
</script>

<template>
  <ModalDialog :title="`Accept the violation of ${id}`" @close="emit('close')" @submit="accept">
    <p class="muted">
      It then no longer fails a pipeline. It is never shown as passed, and the dossier gives your reason.
    </p>
    <label class="field"><span>Reason</span><input v-model="reason" /></label>
    <template #actions>
      <button type="button" class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="!reason.trim()">Accept</button>
    </template>
  </ModalDialog>
</template>
