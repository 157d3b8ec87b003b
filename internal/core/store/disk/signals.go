package disk

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// hangUp is SIGHUP, which not every system names.
const hangUp = syscall.Signal(1)

// echo is how long after a spared Ctrl-C another counts as the same one. The timeout command sends its signal
// twice at once: to the process, and to its group.
const echo = 250 * time.Millisecond

// CleanUpOnSignal makes Ctrl-C, SIGTERM and SIGHUP remove the files of unfinished writes before they
// end the process, until stop is called. With spareFirst, the first Ctrl-C is left to the caller.
func CleanUpOnSignal(spareFirst bool) (stop func()) {
	signals, done := make(chan os.Signal, 4), make(chan struct{})
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, hangUp} {
		if !signal.Ignored(sig) { // as under nohup
			signal.Notify(signals, sig)
		}
	}
	go func() {
		defer close(done)
		var first time.Time
		for sig := range signals {
			spared := spareFirst && sig == os.Interrupt
			if spared && first.IsZero() {
				first = time.Now()
			} else if !spared || time.Since(first) > echo {
				removeUnfinished()
				dieOf(sig)
			}
		}
	}()
	return func() {
		if spareFirst { // the echo may still be on its way
			late := make(chan os.Signal, 1)
			signal.Notify(late, os.Interrupt)
			time.AfterFunc(echo, func() { signal.Stop(late) })
		}
		signal.Stop(signals)
		close(signals)
		<-done // a signal that has arrived still ends the process
	}
}

// dieOf ends the process as the signal would have, so that a shell stops its loop or script too.
func dieOf(sig os.Signal) {
	signal.Reset(sig)
	self, err := os.FindProcess(os.Getpid())
	if err == nil && self.Signal(sig) == nil {
		time.Sleep(time.Second) // delivery is not instant
	}
	number, _ := sig.(syscall.Signal)
	os.Exit(128 + int(number)) // Windows cannot send these signals
}
