package main

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/play/account"
	"example.com/ninefold/internal/play/playerdb"
)

func playersFlag(into *string) cli.Flag {
	*into = "players.db"
	return cmdline.Setting("players", "the SQLite `FILE` of accounts and games", into)
}

func playersCommand() *cli.Command {
	return &cli.Command{
		Name:  "players",
		Usage: "reset a password, or back up the players file",
		Description: `Both work while the server runs.

Examples:
  sudoku players reset-password ada
  sudoku players backup --players players.db backup.db`,
		Subcommands: []*cli.Command{resetPasswordCommand(), backupCommand()},
	}
}

func resetPasswordCommand() *cli.Command {
	var fromStdin bool
	command := playersSubcommand("USERNAME", func(c *cli.Context, players, name string) error {
		password := strings.ToLower(rand.Text()[:16])
		if fromStdin {
			lines := bufio.NewScanner(c.App.Reader)
			if !lines.Scan() {
				return errors.Join(errors.New("no password on stdin"), lines.Err())
			}
			password = strings.TrimPrefix(lines.Text(), "\uFEFF")
		}
		db, err := playerdb.OpenExisting(c.Context, players)
		if err != nil {
			return err
		}
		err = account.ResetPassword(c.Context, db, account.Credentials{Username: name, Password: password})
		if err := errors.Join(err, db.Close()); err != nil {
			return err
		}
		fmt.Fprintf(c.App.ErrWriter, "%q has a new password, and is logged out everywhere\n", name)
		if fromStdin {
			return nil
		}
		_, err = fmt.Fprintln(c.App.Writer, password)
		return err
	})
	command.Name, command.Usage = "reset-password", "give a player a new random password, and print it"
	command.Flags = append(command.Flags,
		cmdline.Switch("password-stdin", "take the new password from the first line of stdin", &fromStdin))
	return command
}

func backupCommand() *cli.Command {
	var force bool
	command := playersSubcommand("FILE", func(c *cli.Context, players, path string) error {
		if err := playerdb.Backup(c.Context, players, path, force); err != nil {
			return err
		}
		fmt.Fprintf(c.App.ErrWriter, "wrote %s\n", path)
		return nil
	})
	command.Name, command.Usage = "backup", "copy the players file, as it stands at one moment, to FILE"
	command.Flags = append(command.Flags, cmdline.Force(&force))
	return command
}

// playersSubcommand returns a command that takes one argument, and works on a
// players file.
func playersSubcommand(argument string, run func(c *cli.Context, players, argument string) error) *cli.Command {
	var path string
	return &cli.Command{
		ArgsUsage: argument,
		Flags:     []cli.Flag{playersFlag(&path)},
		Action: func(c *cli.Context) error {
			if c.NArg() != 1 {
				return cmdline.Usagef("give one %s", argument)
			}
			return run(c, path, c.Args().First())
		},
	}
}
