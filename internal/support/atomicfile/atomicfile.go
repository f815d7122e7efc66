// Package atomicfile writes a file beside its final name, syncs it and renames
// it into place, so that a reader sees the old file or the whole new one.
//
// What a killed process leaves, a partial file or a temporary [Folder], is
// removed by the next process that makes one in the same place.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill writes. The writer is
// buffered. If anything fails, the file stays as it was.
func Write(path string, fill func(w io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	buffer := bufio.NewWriterSize(f, 64<<10)
	if err := fill(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	return f.Commit()
}

// WriteFile is [Write] for text that is at hand.
func WriteFile(path string, text []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}

// Try finds out whether path can be written, before the work that is to fill it.
func Try(path string) error {
	f, err := Create(path)
	if err == nil {
		f.Discard()
	}
	return err
}

// A File is a file in the making. Its errors name the final path.
type File struct {
	path    string // as the caller gave it
	target  string // with symbolic links followed
	temp    *os.File
	release func() // lets a sweep take temp
	done    bool
}

// partialPrefix hides a partial file, so that no glob picks it up.
const partialPrefix = ".partial-"

// Create starts a file that [File.Commit] will put at path. The caller defers
// [File.Discard]. A file that is replaced keeps its owner and its permissions,
// and a symbolic link is written through.
func Create(path string) (*File, error) {
	f := &File{path: path, target: path}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		f.target = target
	}
	old, err := os.Stat(path)
	exists := err == nil
	switch {
	case exists && old.IsDir():
		return nil, f.fail(errors.New("it is a folder"))
	case exists && !old.Mode().IsRegular():
		return nil, f.fail(errors.New("it is not a regular file"))
	}

	folder := filepath.Dir(f.target)
	_, f.release, err = makeTemporary(folder, partialPrefix, func(name string) (err error) {
		f.temp, err = os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("the folder %s does not exist", folder)
	}
	if err != nil {
		return nil, f.fail(err)
	}
	if exists {
		keepOwner(f.temp, old)
		_ = f.temp.Chmod(old.Mode().Perm()) // Not every file system has permissions.
	}
	return f, nil
}

// TempPath returns where the file is until Commit, for libraries that want to
// open it themselves. They must not lock it, and must close it before Commit.
func (f *File) TempPath() string { return f.temp.Name() }

// Write appends to the file, unbuffered.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.temp.Write(p)
	if err != nil {
		return n, f.fail(err)
	}
	return n, nil
}

// Commit syncs the file and gives it its final name.
func (f *File) Commit() error {
	if err := f.temp.Sync(); err != nil {
		return f.fail(err)
	}
	if err := f.temp.Close(); err != nil {
		return f.fail(err)
	}
	if err := os.Rename(f.temp.Name(), f.target); err != nil {
		return f.fail(err)
	}
	f.done = true
	f.release()

	// Syncing the folder makes the rename outlast a power cut. Windows cannot.
	if folder, err := os.Open(filepath.Dir(f.target)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// Discard removes the unfinished file. After Commit it does nothing.
func (f *File) Discard() {
	if !f.done {
		f.done = true
		_ = f.temp.Close()
		_ = os.Remove(f.temp.Name())
		f.release()
	}
}

// fail names the final path in place of the temporary one.
func (f *File) fail(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
