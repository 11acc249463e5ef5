package mirror

import "golang.org/x/sys/unix"

const noReplace, exchange = unix.RENAME_EXCL, unix.RENAME_SWAP

func renameAt(fromFolder int, from string, toFolder int, to string, flags uint) error {
	return unix.RenameatxNp(fromFolder, from, toFolder, to, uint32(flags))
}
