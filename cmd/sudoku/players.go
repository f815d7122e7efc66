package main

import "github.com/urfave/cli/v2"

func playersCommand() *cli.Command { return nil }
