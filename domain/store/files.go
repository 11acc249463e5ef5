package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"gocloud.dev/blob"
	"gocloud.dev/blob/fileblob"
	_ "gocloud.dev/blob/s3blob" // for s3:// addresses
	"gocloud.dev/gcerrors"
)

// A file is written in the one folder, and moves to the other once it is whole.
const partialFolder, filesFolder = "partial", "files"

// files are attachments, named by their SHA-256, in a folder or a bucket.
type files struct {
	name     string // for messages
	bucket   *blob.Bucket
	root     string // holds partialFolder
	isFolder bool   // and filesFolder
}

func openFiles(ctx context.Context, place Place) (f *files, err error) {
	f = &files{name: cmp.Or(place.Files, place.Dir), root: place.Dir}
	switch {
	case strings.HasPrefix(place.Files, "s3://"):
		if f.name, _, _ = strings.Cut(place.Files, "?"); strings.Contains(f.name, "@") {
			return nil, errors.New("--files takes no key; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
		}
		f.bucket, err = blob.OpenBucket(ctx, place.Files)
	case strings.Contains(place.Files, "://"):
		err = errors.New("--files must be a folder, or a bucket such as s3://name?region=eu-west-1")
	default:
		f.root, f.isFolder = f.name, true
		if err = os.MkdirAll(f.root, 0o700); err == nil {
			f.bucket, err = fileblob.OpenBucket(f.root, &fileblob.Options{Metadata: fileblob.MetadataDontWrite})
		}
	}
	return f, err
}

func (f *files) close() error {
	if f == nil {
		return nil
	}
	return f.bucket.Close()
}

func keyOf(hash string) string { return filesFolder + "/" + hash }

// PutFile streams content into a file named by its SHA-256, and returns once that is on disk.
// If reading fails, nothing is kept.
func (db *DB) PutFile(ctx context.Context, content io.Reader) (hash string, size int64, err error) {
	return db.files.put(ctx, content)
}

func (f *files) put(ctx context.Context, content io.Reader) (hash string, size int64, err error) {
	partial, folder := filepath.Join(f.root, partialFolder), filepath.Join(f.root, filesFolder)
	if err := os.MkdirAll(partial, 0o700); err != nil {
		return "", 0, err
	}
	sweep(partial, "*")
	temp, err := os.CreateTemp(partial, "")
	if err != nil {
		return "", 0, err
	}
	defer os.Remove(temp.Name())
	defer temp.Close()
	sum := sha256.New()
	if size, err = io.Copy(io.MultiWriter(temp, sum), content); err != nil {
		return "", 0, err
	}
	if hash = hex.EncodeToString(sum.Sum(nil)); !f.isFolder {
		return hash, size, f.bucket.Upload(ctx, keyOf(hash), io.NewSectionReader(temp, 0, size), &blob.WriterOptions{ContentType: "application/octet-stream"})
	}
	// fileblob would copy the file once more, and not sync it.
	if err := errors.Join(temp.Sync(), os.MkdirAll(folder, 0o700)); err != nil {
		return "", 0, err
	}
	if err := os.Rename(temp.Name(), filepath.Join(folder, hash)); err != nil {
		return "", 0, err
	}
	// The folder may itself be new.
	return hash, size, errors.Join(syncFolder(folder), syncFolder(f.root))
}

// OpenFile opens what PutFile stored. It can be read until ctx ends.
func (db *DB) OpenFile(ctx context.Context, hash string) (io.ReadSeekCloser, error) {
	return db.files.open(ctx, hash)
}

func (f *files) open(ctx context.Context, hash string) (io.ReadSeekCloser, error) {
	file, err := f.bucket.NewReader(ctx, keyOf(hash), &blob.ReaderOptions{BeforeRead: quietly})
	if gcerrors.Code(err) == gcerrors.NotFound {
		return nil, missingFile(hash)
	} else if err != nil {
		return nil, err
	}
	return file, nil
}

// quietly keeps the AWS SDK from writing a line of its own into the log for each file that came without a checksum.
func quietly(as func(any) bool) error {
	if options := new([]func(*s3.Options)); as(&options) {
		*options = append(*options, func(o *s3.Options) { o.DisableLogOutputChecksumValidationSkipped = true })
	}
	return nil
}

type missingFile string

func (m missingFile) Error() string { return fmt.Sprintf("%s is missing", keyOf(string(m))) }
func (missingFile) Unwrap() error   { return fs.ErrNotExist }

// filePatience bounds what a write asks of a bucket, as all other writes wait meanwhile.
const filePatience = 3 * time.Second

// CheckStored fails unless a file is there.
func (tx *Tx) CheckStored(hash string) error {
	ctx, cancel := context.WithTimeout(context.Background(), filePatience)
	defer cancel()
	there, err := tx.db.files.bucket.Exists(ctx, keyOf(hash))
	if err == nil && !there {
		return missingFile(hash)
	}
	return err
}

// RemoveFile removes what PutFile stored, if it is there. It does so at once, whatever becomes of the write.
func (tx *Tx) RemoveFile(hash string) error {
	ctx, cancel := context.WithTimeout(context.Background(), filePatience)
	defer cancel()
	if err := tx.db.files.bucket.Delete(ctx, keyOf(hash)); gcerrors.Code(err) != gcerrors.NotFound {
		return err
	}
	return nil
}
