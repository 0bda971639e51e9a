appId: org.scanbench.app
productName: ScanBench
directories:
  output: dist
  buildResources: resources/icons
icon: resources/icons/icon.png

files:
  - out/**
  - resources/**
  # Only Node 20 needs this second SQLite.
  - '!node_modules/sqlite-node20/**'

# A native module cannot load from the archive, and neither can the solver's WebAssembly and threads.
asarUnpack:
  - node_modules/better-sqlite3/**
  - node_modules/@koromix/**
  - node_modules/z3-solver/**

# better-sqlite3 and Koffi ship N-API binaries, which Electron loads as they are.
npmRebuild: false

electronFuses:
  # Workers are this same executable, started with ELECTRON_RUN_AS_NODE.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  # Flipping a fuse breaks Electron's own signature, and Apple Silicon starts nothing unsigned.
  resetAdHocDarwinSignature: true

fileAssociations:
  - ext: scanbench
    name: ScanBench workspace
    mimeType: application/x-scanbench

linux:
  target: [AppImage, tar.gz]
  category: Science
mac:
  target: [dmg]
  category: public.app-category.developer-tools
win:
  target: [nsis]
