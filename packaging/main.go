// Packaging builds the archives, the Debian packages and their checksums into
// dist/. "make dist" runs it from the top of the repository.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	allTargets = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"
	nfpm       = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"
)

// A builder makes the files of one version.
type builder struct {
	out     string   // the folder of the finished files
	scratch string   // a temporary folder
	common  string   // the folder of the files that every archive has
	version string   // as the programs print it
	made    []string // the names of the finished files
}

func main() {
	out := flag.String("out", "dist", "the folder to write to")
	targets := flag.String("targets", "", "the systems to build for (default "+allTargets+")")
	flag.Parse()
	log.SetFlags(0)
	if *targets == "" {
		*targets = allTargets
	}
	if err := run(*out, strings.Fields(*targets)); err != nil {
		log.Fatal(err)
	}
}

func run(out string, targets []string) error {
	out, err := filepath.Abs(out)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "ninefold-dist-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	b := &builder{out: out, scratch: scratch, common: filepath.Join(scratch, "common")}
	if err := b.gatherCommon(); err != nil {
		return err
	}
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		if err := b.pack(system, arch); err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
	}
	return b.writeChecksums()
}

// pack makes the archive of one system, and for Linux its Debian package.
func (b *builder) pack(system, arch string) error {
	name := fmt.Sprintf("ninefold_%s_%s_%s", b.version, system, arch)
	folder := filepath.Join(b.scratch, name)
	if err := os.CopyFS(folder, os.DirFS(b.common)); err != nil {
		return err
	}
	if err := compile(folder, system, arch); err != nil {
		return err
	}
	switch system {
	case "windows":
		return writeZip(b.add(name+".zip"), folder)
	case "linux":
		if err := copyFiles(filepath.Join(folder, "systemd"), "packaging/systemd/*"); err != nil {
			return err
		}
		if err := b.writeDebian(folder, arch); err != nil {
			return err
		}
	}
	return writeTar(b.add(name+".tar.gz"), folder)
}

// compile puts both programs in folder, stripped, and stamped with the commit.
func compile(folder, system, arch string) error {
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", folder+"/", "./cmd/...")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	_, err := output(build)
	return err
}

func (b *builder) writeDebian(folder, arch string) error {
	path := b.add(fmt.Sprintf("ninefold_%s_%s.deb", b.version, arch))
	cmd := exec.Command("go", "run", nfpm, "package", "--config", "../debian/nfpm.yaml", "--target", path)
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), "VERSION="+b.version, "ARCH="+arch)
	_, err := output(cmd)
	return err
}

// add notes a finished file, and returns its path.
func (b *builder) add(name string) string {
	log.Print(name)
	b.made = append(b.made, name)
	return filepath.Join(b.out, name)
}

// writeChecksums writes the file that sha256sum --check reads.
func (b *builder) writeChecksums() error {
	var sums bytes.Buffer
	for _, name := range b.made {
		content, err := os.ReadFile(filepath.Join(b.out, name))
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), name)
	}
	return os.WriteFile(b.add("SHA256SUMS"), sums.Bytes(), 0o666)
}

// output runs a command, and returns what it printed.
func output(cmd *exec.Cmd) ([]byte, error) {
	cmd.Stderr = os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%v: %w\n%s", cmd, err, text)
	}
	return text, nil
}
