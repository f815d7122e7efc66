package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/play"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/support/address"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/metrics"
	"example.com/ninefold/pipeline"
)

// serveJob holds the flags of serve.
type serveJob struct {
	addr    string
	config  play.Config
	metrics metrics.Options
}

func serveCommand() *cli.Command {
	job := &serveJob{addr: "127.0.0.1:8080"}
	return &cli.Command{
		Name:  "serve",
		Usage: "serve a corpus to players, with hints that teach",
		Description: `Serves the front end until Ctrl-C or SIGTERM. If the corpus does not exist, a small
starter one is made, with every kind. The corpus may grow or be replaced while the
server runs.

Examples:
  sudoku serve
  sudoku serve --corpus out/corpus.db --players players.db --metrics-addr :9101
  sudoku serve --addr 0.0.0.0:8080          reachable from other machines
  sudoku serve --trusted-proxy 127.0.0.1    behind a TLS proxy on this machine`,
		Flags: []cli.Flag{
			cmdline.Flag("addr", "listen on `HOST:PORT`; loopback if HOST is left out",
				&job.addr, address.Parse, cmdline.Env("addr")...),
			cmdline.Corpus(&job.config.Corpus),
			playersFlag(&job.config.Players),
			cmdline.Flag("trusted-proxy",
				"believe X-Forwarded-For from these `ADDRESSES` or networks, separated by commas",
				&job.config.TrustedProxies, play.ParseProxies, cmdline.Env("trusted-proxy")...),
			cmdline.MetricsAddr(&job.metrics),
		},
		Action: func(c *cli.Context) error { return job.run(c.Context, c.App.ErrWriter) },
	}
}

func (j *serveJob) run(ctx context.Context, log io.Writer) (err error) {
	// A busy port is found before any time goes into a starter corpus.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", j.addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	exporter, err := metrics.Start("serve", j.metrics, log)
	if err != nil {
		return err
	}
	defer exporter.Close()
	if _, err := os.Stat(j.config.Corpus); errors.Is(err, fs.ErrNotExist) {
		if err := makeStarterCorpus(ctx, j.config.Corpus, log); err != nil {
			return fmt.Errorf("%s: cannot make a starter corpus: %w", j.config.Corpus, err)
		}
	}

	j.config.Metrics = exporter.Registry
	j.config.Log = slog.New(slog.NewTextHandler(log, nil))
	j.config.Now = time.Now
	server, err := play.New(ctx, j.config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	fmt.Fprintf(log, "serving %s at http://%s\n", j.config.Corpus, listener.Addr())
	return server.Serve(ctx, listener)
}

// starterPlan has 200 classic puzzles of each band, and 10 of each other kind in
// each band that is quick to make.
var starterPlan = pipeline.Plan{Quotas: []pipeline.Quota{
	{Count: 1000, Band: "easy,medium,hard,expert,extreme"},
	{Count: 320, Kind: "6x6,8x8,12x12,16x16,jigsaw,diagonal,windoku,anti-knight", Band: "easy,medium,hard,expert"},
	{Count: 30, Kind: "killer", Band: "easy,medium,hard"},
	{Count: 30, Kind: "4x4,6x6+jigsaw,6x6+killer", Band: "easy"},
}}

// makeStarterCorpus works in a folder beside path, so that an interrupted start
// leaves no corpus with bands missing.
func makeStarterCorpus(ctx context.Context, path string, log io.Writer) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := sqlitefile.CheckFolder(path); err != nil {
		return err
	}
	fmt.Fprintf(log, "%s does not exist: making a starter corpus, which `sudoku generate` can add to\n", path)
	folder, err := atomicfile.NewFolder(filepath.Dir(path), ".starter-")
	if err != nil {
		return err
	}
	defer folder.Remove()
	made := filepath.Join(folder.Path, "corpus.db")
	if _, err := pipeline.Run(ctx, made, starterPlan, pipeline.Options{}); err != nil {
		return err
	}
	// A link, unlike a rename, leaves alone a corpus that has appeared meanwhile.
	if err := os.Link(made, path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(made, path)
}
