package cmdline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

func run(ctx context.Context, line string, result error) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	n, quiet := 1, false
	app := &cli.App{Name: "app", Writer: &out, ErrWriter: &errs, Commands: []*cli.Command{{
		Name: "do", ArgsUsage: "[WORD...]",
		Flags: []cli.Flag{Int("n", "", &n, 1, 99), &cli.BoolFlag{Name: "quiet", Destination: &quiet}},
		Action: func(c *cli.Context) error {
			fmt.Fprint(&out, n, quiet, c.Args().Slice())
			return result
		},
	}}}
	status = Run(ctx, app, strings.Fields("app "+line))
	return status, out.String(), errs.String()
}

func TestFlagsWorkAnywhere(t *testing.T) {
	puzzle := strings.Repeat("--3", 27)
	for line, want := range map[string]string{
		"do a --n 010 b":      "10 false [a b]",
		"do --quiet a -n=5 -": "5 true [a -]",
		"do a -- --n 5":       "1 false [a --n 5]",
		"do " + puzzle:        "1 false [" + puzzle + "]",
		"do h help do":        "1 false [h help do]",
	} {
		if status, got, stderr := run(t.Context(), line, nil); status != 0 || got != want {
			t.Errorf("%s: got %d, %q, %q; want %q", line, status, got, stderr, want)
		}
	}
}

func TestExitStatuses(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	short := fmt.Errorf("run: %w", Exit(StatusShort, errors.New("short")))
	canceled := fmt.Errorf("reading: %w", context.Canceled)
	for _, test := range []struct {
		ctx    context.Context
		line   string
		result error
		status int
		stderr string
	}{
		{line: "do", result: errors.New("broken"), status: StatusFailure, stderr: "app: broken"},
		{line: "do", result: short, status: StatusShort, stderr: "run: short"},
		{line: "do --n 100", status: StatusUsage, stderr: "from 1 to 99"},
		{line: "do a --typo", status: StatusUsage, stderr: "'app do --help'"},
		{line: "undo", status: StatusUsage, stderr: `unknown command "undo"`},
		{line: "--completion csh", status: StatusUsage, stderr: "choose bash, zsh or fish"},
		{ctx: ended, line: "do", result: canceled, status: StatusInterrupted, stderr: "interrupted"},
	} {
		status, _, stderr := run(cmp.Or(test.ctx, t.Context()), test.line, test.result)
		if status != test.status || !strings.Contains(stderr, test.stderr) {
			t.Errorf("%s: got %d, %q; want %d, %q", test.line, status, stderr, test.status, test.stderr)
		}
	}
}

func TestAFileNameCannotDriveTheTerminal(t *testing.T) {
	_, _, stderr := run(t.Context(), "do", errors.New("open a\x1b[2J\r.txt: no such file"))
	if want := `app: open a\x1b[2J\r.txt: no such file` + "\n"; stderr != want {
		t.Errorf("got %q, want %q", stderr, want)
	}
}

func TestARepeatedFlagIsHonouredOrRefused(t *testing.T) {
	for _, test := range []struct{ line, defaults, want string }{
		{line: "--out a --out a --force --force", want: "a true []"},
		{line: "--skip a x --skip=b", want: " false [a b]"},
		{line: "--out a --skip b", defaults: "--out=c --skip=d --force=true", want: "a true [b d]"},
		{line: "--out a x --out b", want: `--out is given twice, as "a" and "b"`},
		{line: "-o a --out=b", want: "--out is given twice"},
		{line: "--force --force=false", want: "--force is given twice"},
	} {
		var said strings.Builder
		out, force, skipped := "", false, []string{}
		app := &cli.App{
			Name: "app", ErrWriter: &said,
			Flags: []cli.Flag{
				&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Destination: &out},
				Force(&force), Strings("skip", "", &skipped),
			},
			Action: func(*cli.Context) error {
				_, err := fmt.Fprintln(&said, out, force, skipped)
				return err
			},
		}
		status := Call(t.Context(), app, strings.Fields("app "+test.line), strings.Fields(test.defaults)...).Status
		if !strings.Contains(said.String(), test.want) || (status == StatusUsage) != strings.Contains(test.want, "twice") {
			t.Errorf("%s: got %d, %q; want %q", test.line, status, &said, test.want)
		}
	}
}
