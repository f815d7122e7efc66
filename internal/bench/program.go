package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A program is the words of a command, with their placeholders still in them.
//
// Its input and output are files, also on stdin and stdout. With pipes the
// harness would have to work while the clock runs, and a program's time would
// depend on the harness's speed and on how the two were scheduled.
type program []string

const (
	inPlaceholder  = "{in}"
	outPlaceholder = "{out}"

	// A program may print this much, and so much more for each puzzle, beside echoes.
	outputAllowance = 16 << 20
	outputPerPuzzle = 2 << 10
	watchInterval   = 100 * time.Millisecond
)

// scratchFiles are the paths of one run.
type scratchFiles struct{ in, out, stdout, stderr string }

func (p program) run(ctx context.Context, j job) (outcome, error) {
	path := func(name string) string { return filepath.Join(j.scratch, name) }
	files := scratchFiles{in: path("in"), out: path("out"), stdout: path("1"), stderr: path("2")}
	defer files.remove() // No run can pass with the answers of the one before.
	input := inputText(j.puzzles)
	if err := os.WriteFile(files.in, input, 0o600); err != nil {
		return outcome{}, err
	}
	cmd, closeStreams, err := p.command(files)
	defer closeStreams()
	if err != nil {
		return outcome{}, err
	}

	mostOutput := outputAllowance + int64(outputPerPuzzle*len(j.puzzles)+2*len(input))
	watched, stop := context.WithCancel(ctx)
	defer stop()
	go files.watch(watched, stop, j.timeout, mostOutput)

	start := time.Now()
	if err := cmd.Start(); err != nil {
		return outcome{status: Crashed, reason: "cannot start: " + printable(err.Error())}, nil
	}
	cancelKill := context.AfterFunc(watched, func() { killGroup(cmd.Process) })
	waitErr := cmd.Wait()
	o := outcome{elapsed: time.Since(start), status: OK}
	killed := !cancelKill()
	killStragglers(cmd.Process) // They would work on, off the clock.
	if ctx.Err() != nil {
		return o, ctx.Err()
	}
	if cmd.ProcessState == nil {
		return o, waitErr
	}
	o.cpu = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	o.stderr = complaint(files.stderr)

	switch {
	case files.written() > mostOutput:
		o.status, o.reason = Crashed, fmt.Sprintf("printed more than %d MiB", mostOutput>>20)
		o.text = startOf(p.answerFile(files))
		return o, nil
	case killed:
		o.status, o.reason = TimedOut, stoppedAfter(j.timeout)
	case waitErr != nil:
		o.status, o.reason = Crashed, waitErr.Error()
		o.complained = cmd.ProcessState.ExitCode() == 1
	}
	return o, p.readAnswers(&o, files, j.puzzles)
}

func (p program) uses(placeholder string) bool {
	return slices.ContainsFunc(p, func(word string) bool { return strings.Contains(word, placeholder) })
}

// command fills in the placeholders and opens the streams.
func (p program) command(files scratchFiles) (cmd *exec.Cmd, closeStreams func(), err error) {
	fill := strings.NewReplacer(inPlaceholder, files.in, outPlaceholder, files.out)
	args := slices.Clone(p[1:])
	for i, arg := range args {
		args[i] = fill.Replace(arg)
	}
	cmd = exec.Command(p[0], args...)
	ownGroup(cmd)

	input := files.in
	if p.uses(inPlaceholder) {
		input = os.DevNull
	}
	stdin, inErr := os.Open(input)
	stdout, outErr := os.Create(files.stdout)
	stderr, errErr := os.Create(files.stderr)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	closeStreams = func() { _, _, _ = stdin.Close(), stdout.Close(), stderr.Close() }
	return cmd, closeStreams, errors.Join(inErr, outErr, errErr)
}

func (p program) answerFile(files scratchFiles) string {
	if p.uses(outPlaceholder) {
		return files.out
	}
	return files.stdout
}

func (p program) readAnswers(o *outcome, files scratchFiles, puzzles []puzzle.Puzzle) error {
	text, err := os.ReadFile(p.answerFile(files))
	if errors.Is(err, fs.ErrNotExist) {
		o.silence, o.text = "it wrote no {out} file", startOf(files.stdout)
		return nil
	}
	whole := text
	if o.status != OK { // The last line may have been cut short.
		whole = text[:bytes.LastIndexByte(text, '\n')+1]
	}
	o.transcript = parseOutput(whole, puzzles)
	o.text = text
	return err
}

func inputText(puzzles []puzzle.Puzzle) []byte {
	text := make([]byte, 0, len(puzzles)*(grid.Cells+1))
	for i := range puzzles {
		text = append(appendText(text, &puzzles[i]), '\n')
	}
	return text
}

// watch calls stop when the time is up, or the program is filling the disk.
func (f scratchFiles) watch(ctx context.Context, stop func(), timeout time.Duration, mostOutput int64) {
	deadline, look := time.After(timeout), time.Tick(watchInterval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-deadline:
			stop()
		case <-look:
			if f.written() > mostOutput {
				stop()
			}
		}
	}
}

func (f scratchFiles) written() (size int64) {
	for _, path := range []string{f.out, f.stdout, f.stderr} {
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
	}
	return size
}

func (f scratchFiles) remove() {
	for _, path := range []string{f.in, f.out, f.stdout, f.stderr} {
		_ = os.Remove(path) // Run removes the folder, with whatever is left.
	}
}

// startOf returns the first part of a file, or nothing if it cannot be read.
func startOf(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 64<<10))
	return start
}

// complaint returns the first line that a program put on stderr, where a panic
// or a usage error names its cause, or the last line of a Python traceback.
func complaint(path string) string {
	lines := strings.Split(strings.TrimSpace(string(startOf(path))), "\n")
	line := lines[0]
	if strings.HasPrefix(line, "Traceback") {
		line = lines[len(lines)-1]
	}
	return printable(line)
}

// printable makes outside text short, and safe for one line of a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf("%.200s", strings.TrimSpace(text)))
}
