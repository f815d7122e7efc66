package main

import "github.com/urfave/cli/v2"

func rateCommand() *cli.Command { return nil }
