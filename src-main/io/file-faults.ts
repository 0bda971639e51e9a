/** What the file system's error codes mean. */
export const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'No such file or folder',
  EACCES: 'Permission denied',
  // Also Windows' answer to replacing a table that is open in Excel.
  EPERM: `Permission denied${process.platform === 'win32' ? ', or another program has the file open' : ''}`,
  EISDIR: 'This is a folder, not a file',
  ENOTDIR: 'A part of this path is a file, not a folder',
  EEXIST: 'A file of this name is in the way',
  EROFS: 'The file system is read-only',
  ENOSPC: 'The disk is full',
  EDQUOT: 'The disk quota is used up',
  EFBIG: 'The file is larger than the system allows',
  EBUSY: 'Another program has the file open',
  ENAMETOOLONG: 'The name is too long',
  ELOOP: 'The links on this path form a loop',
}

export const causeOf = ({ code = '', message }: NodeJS.ErrnoException): string => FILE_FAULTS[code] ?? message
