package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/ninefold/internal/support/atomicfile"
)

// eachFile calls add with each file under folder. The name starts with the
// folder's own, so that an archive unpacks into one folder.
func eachFile(folder string, add func(name string, info fs.FileInfo, content []byte) error) error {
	parent := os.DirFS(filepath.Dir(folder))
	return fs.WalkDir(parent, filepath.Base(folder), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		content, err := fs.ReadFile(parent, name)
		if err != nil {
			return err
		}
		return add(name, info, content)
	})
}

func writeTar(path, folder string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		packed := gzip.NewWriter(w)
		archive := tar.NewWriter(packed)
		err := eachFile(folder, func(name string, info fs.FileInfo, content []byte) error {
			header := &tar.Header{Name: name, Size: info.Size(), Mode: int64(info.Mode().Perm()), ModTime: info.ModTime()}
			if err := archive.WriteHeader(header); err != nil {
				return err
			}
			_, err := archive.Write(content)
			return err
		})
		return errors.Join(err, archive.Close(), packed.Close())
	})
}

func writeZip(path, folder string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		err := eachFile(folder, func(name string, info fs.FileInfo, content []byte) error {
			file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()})
			if err != nil {
				return err
			}
			_, err = file.Write(content)
			return err
		})
		return errors.Join(err, archive.Close())
	})
}
