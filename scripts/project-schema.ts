import { schemaText } from '../src-main/project/schema.ts'

process.stdout.write(schemaText())
