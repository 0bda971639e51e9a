<script setup lang="ts">
import { Keyboard, Moon, Sun, SunMoon } from 'lucide-vue-next'
import { useRoute } from 'vue-router'
import logo from '../../resources/icons/icon.svg'
import IconButton from '../components/IconButton.vue'
import { useTheme } from '../stores/theme.ts'
import { placeOf } from './address.ts'
import { SCREEN_GROUPS } from './screens.ts'

defineEmits<{ shortcuts: [] }>()

const THEME_ICONS = { system: SunMoon, light: Sun, dark: Moon }

const route = useRoute()
const theme = useTheme()
</script>

<template>
  <nav aria-label="Screens">
    <p class="brand row"><img :src="logo" alt="" width="20" height="20" /><span class="name">ScanBench</span></p>
    <template v-for="(screens, group) in SCREEN_GROUPS" :key="group">
      <hr v-if="group > 0" />
      <RouterLink
        v-for="{ path, title, icon } in screens"
        :key="path"
        :to="placeOf(path)"
        class="row"
        :class="{ current: route.path.startsWith(path) }"
        :aria-label="title"
      >
        <component :is="icon" :size="16" /><span class="name">{{ title }}</span>
      </RouterLink></template
    >
    <div class="settings row wrap">
      <IconButton :icon="THEME_ICONS[theme.choice]" :label="`Theme: ${theme.choice}`" @click="theme.next" />
      <IconButton :icon="Keyboard" label="Keyboard shortcuts" @click="$emit('shortcuts')" />
    </div>
  </nav>
</template>

<style scoped>
nav {
  display: flex;
  flex-direction: column;
  gap: 2px;
  width: 152px;
  padding: 0 8px 8px;
  border-right: 1px solid var(--line);
  background: var(--surface-sunken);
}

.brand {
  height: 48px;
  padding: 0 6px;
  font-size: 14px;
  font-weight: 650;
}

a {
  gap: 10px;
  height: 32px;
  padding: 0 8px;
  border-radius: var(--radius);
  color: var(--text-muted);
  font-weight: 500;
  text-decoration: none;
}

hr {
  margin: 6px 8px;
  border: 0;
  border-top: 1px solid var(--line-strong);
}

a:hover {
  background: var(--hover);
}

a.current {
  background: var(--selected);
  color: var(--accent);
}

.settings {
  margin: auto 0 0 3px;
}

@media (width < 1100px) {
  nav {
    width: 49px;
  }

  .name {
    display: none;
  }
}
</style>
