package main

import "github.com/urfave/cli/v2"

func rerateCommand() *cli.Command { return nil }
