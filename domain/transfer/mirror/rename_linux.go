package mirror

import "golang.org/x/sys/unix"

const noReplace, exchange = unix.RENAME_NOREPLACE, unix.RENAME_EXCHANGE

var renameAt = unix.Renameat2
