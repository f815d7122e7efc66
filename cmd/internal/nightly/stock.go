package nightly

import (
	"context"
	"errors"
	"os"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/order/plan"
	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/report"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
)

// Stock names the files from which the puzzles that are left are counted.
type Stock struct {
	Used          []string
	Plan, Players string
}

// Flags returns the flags that set s.
func (s *Stock) Flags() []cli.Flag {
	return []cli.Flag{
		cmdline.Strings("used", "count each quota's stock that is not on the used list `FILE`",
			&s.Used, cmdline.Env("stock-used")...),
		&cli.StringFlag{
			Name: "stock-plan", Usage: "count the stock for the quotas of the plan `FILE`", DefaultText: "the night's plan",
			Destination: &s.Plan, EnvVars: cmdline.Env("stock-plan"),
		},
		&cli.StringFlag{
			Name: "players", Usage: "count the stock that has not been a daily in the players `FILE`",
			DefaultText: "any players.db beside the corpus", Destination: &s.Players, EnvVars: cmdline.Env("players"),
		},
	}
}

func (s Stock) isWanted(corpus string) bool {
	return s.Used != nil || s.Plan != "" || s.Players != "" || exists(besideCorpus(corpus, playersFile))
}

// Count counts all that it can, whatever fails. The quotas stand in for those of s.Plan.
func (s Stock) Count(ctx context.Context, corpus string, quotas []order.Quota) (stock report.Stock, err error) {
	var dailiesErr error
	if s.Used != nil || s.Plan != "" {
		stock.Quotas, err = s.countQuotas(ctx, corpus, quotas)
	}
	if beside := besideCorpus(corpus, playersFile); s.Players == "" && exists(beside) {
		s.Players = beside
	}
	if s.Players != "" {
		stock.Dailies, dailiesErr = countDailies(ctx, corpus, s.Players)
	}
	return stock, errors.Join(err, dailiesErr)
}

func (s Stock) countQuotas(
	ctx context.Context, corpus string, quotas []order.Quota,
) (stock []export.Left, err error) {
	if s.Plan != "" {
		text, err := os.Open(s.Plan)
		if err != nil {
			return nil, err
		}
		defer text.Close()
		file, err := plan.Read(text, s.Plan)
		if err != nil {
			return nil, err
		}
		quotas = file.Quotas
	}
	err = store.Read(ctx, corpus, func(corpus *store.Store) error {
		stock, err = export.Stock(ctx, corpus, quotas, s.Used)
		return err
	})
	return stock, err
}

func countDailies(ctx context.Context, corpus, players string) (stock []report.DailyStock, err error) {
	held := look(ctx, corpus).census
	left, err := deck.DailyStock(ctx, corpus, players)
	for _, kind := range left.Kinds() {
		for _, band := range rating.Bands() {
			if n, ok := left[kind][band]; ok {
				stock = append(stock, report.DailyStock{
					Kind: kind.String(), Band: band.String(), Left: n, Dealt: max(0, held[kind][band]-n),
				})
			}
		}
	}
	return stock, err
}
