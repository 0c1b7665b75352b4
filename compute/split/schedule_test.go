package split

import (
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"unsafe"

	"github.com/scoria/scoria/internal/spirv"
)

// A fakeMember takes the time that a real one would, on a simulated clock.
type fakeMember struct {
	usesCores bool
	// allocation comes before its first piece, and latency with each. Whole is what all the threads take.
	allocation, latency, whole time.Duration
}

// A fakeTeam is the real schedule and history over fake members, of which the last may be the CPU.
type fakeTeam struct {
	job     *job
	history *history
	members []*member
	fakes   []fakeMember
	// busy is each member's lock, and hasMemory what that guards.
	busy      []chan struct{}
	hasMemory []bool
	// onCores counts the members that are at work on the cores.
	onCores atomic.Int64
}

// A fakeJob's slices take coldTime to allocate.
type fakeJob struct {
	threads, bytes int
	hasLongLoop    bool
}

const (
	fakeGroupThreads = 128
	// cardSlowdown is how much longer a card's work takes while the cores are busy.
	cardSlowdown = 1.5
)

func newFakeTeam(size fakeJob, devices []fakeMember, cpu ...fakeMember) *fakeTeam {
	f := &fakeTeam{fakes: append(devices[:len(devices):len(devices)], cpu...)}
	f.history = newHistory(len(f.fakes))
	f.hasMemory = make([]bool, len(f.fakes))
	for i, fake := range f.fakes {
		m := &member{index: i, usesCores: fake.usesCores}
		if i < len(devices) {
			m.device = new(deviceMember)
		}
		f.members = append(f.members, m)
		f.busy = append(f.busy, make(chan struct{}, 1))
	}
	kernel := &spirv.Divisible{
		GroupSize:   [3]int{fakeGroupThreads, 1, 1},
		HasLongLoop: size.hasLongLoop,
		Reach:       func(spirv.Query) ([]spirv.Reach, bool) { return nil, false },
		RunOnCPU: func(_ unsafe.Pointer, part spirv.CPUPart) error {
			f.runPiece(cpu[0], span{from: part.From[0], to: part.To[0]}, part.Cancel)
			return nil
		},
	}
	p := &plan{
		planKey:     planKey{threads: [3]int{size.threads, 1, 1}, lengths: []int{size.bytes}, arrayOf: []int{0}},
		kernel:      kernel,
		threadCount: size.threads,
		groups:      [3]int{size.threads / fakeGroupThreads, 1, 1},
		arrays:      []array{{stride: 1}},
	}
	f.job = &job{plan: p, originals: &originals{arrays: p.arrays, host: make([][]byte, 1), copies: make([][]byte, 1), saved: make([]spans, 1)}}
	return f
}

// work spends a member's time in steps, since that depends on who else is at work.
func (f *fakeTeam) work(m fakeMember, total time.Duration, cancel *atomic.Bool) {
	const firstStep = 100 * time.Microsecond
	if m.usesCores {
		f.onCores.Add(1)
		defer f.onCores.Add(-1)
	}
	for done := time.Duration(0); done < total && !cancel.Load(); {
		step := min(firstStep+done/2, total-done)
		done += step
		slowdown := float64(f.onCores.Load())
		if !m.usesCores {
			slowdown = min(1+slowdown, cardSlowdown)
		}
		time.Sleep(time.Duration(float64(step) * slowdown))
	}
}

func (f *fakeTeam) runPiece(m fakeMember, piece span, cancel *atomic.Bool) {
	f.work(m, m.latency+m.whole*time.Duration(piece.len())/time.Duration(f.job.all().len()), cancel)
}

func (f *fakeTeam) workOnDevice(s *schedule, w *worker) {
	f.busy[w.index] <- struct{}{}
	defer func() { <-f.busy[w.index] }()
	var never atomic.Bool
	if !f.hasMemory[w.index] {
		f.work(f.fakes[w.index], f.fakes[w.index].allocation, &never)
		f.hasMemory[w.index] = true
	}
	s.arrive(w, nil, nil)
	for piece, more := s.next(w); more; piece, more = s.next(w) {
		s.allowTakeOver(w)
		f.runPiece(f.fakes[w.index], piece, &never)
		s.finish(w, nil, nil)
	}
}

// run returns the mean time of some runs.
func (f *fakeTeam) run(t *testing.T, runs int) time.Duration {
	var total time.Duration
	for range runs {
		start := time.Now()
		s := newSchedule(f.job, f.members, f.history, false)
		if err := s.run(func(w *worker) { f.workOnDevice(s, w) }); err != nil {
			t.Fatal(err)
		}
		f.history.record(s, time.Since(start))
		total += time.Since(start)
	}
	return total / time.Duration(runs)
}

func TestATeamKeepsUpWithItsFastestMember(t *testing.T) {
	const µs, ms, mebi = time.Microsecond, time.Millisecond, 1 << 20
	card := func(allocation, whole time.Duration) fakeMember {
		return fakeMember{allocation: allocation, latency: 80 * µs, whole: whole}
	}
	software := func(whole time.Duration) fakeMember {
		return fakeMember{usesCores: true, allocation: 200 * µs, latency: 200 * µs, whole: whole}
	}
	cpu := func(whole time.Duration) fakeMember {
		return fakeMember{usesCores: true, latency: 30 * µs, whole: whole}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(16))
	for _, c := range []struct {
		name    string
		job     fakeJob
		devices []fakeMember
		cpu     fakeMember
		// gain is how many times as fast as any member the team must be.
		gain float64
	}{
		{name: "a tiny job", job: fakeJob{threads: 1 << 16, bytes: mebi / 2}, devices: []fakeMember{card(2*ms, 100*µs)}, cpu: cpu(300 * µs)},
		{name: "bound by memory", job: fakeJob{threads: 16 * mebi, bytes: 128 * mebi}, devices: []fakeMember{card(90*ms, 18*ms)}, cpu: cpu(28 * ms)},
		{name: "slow on the CPU", job: fakeJob{threads: 16 * mebi, bytes: 64 * mebi}, devices: []fakeMember{card(45*ms, 7*ms)}, cpu: cpu(200 * ms)},
		{name: "long loops", job: fakeJob{threads: mebi, bytes: 4 * mebi, hasLongLoop: true}, devices: []fakeMember{card(2*ms, 10*ms)}, cpu: cpu(600 * ms)},
		{name: "long loops in a short job", job: fakeJob{threads: mebi, bytes: 4 * mebi, hasLongLoop: true}, devices: []fakeMember{card(2*ms, 600*µs)}, cpu: cpu(55 * ms)},
		{name: "slow software", job: fakeJob{threads: 4 * mebi, bytes: 32 * mebi}, devices: []fakeMember{software(120 * ms), software(120 * ms)}, cpu: cpu(60 * ms)},
		{name: "fast software", job: fakeJob{threads: mebi, bytes: 4 * mebi, hasLongLoop: true}, devices: []fakeMember{software(200 * ms), software(200 * ms)}, cpu: cpu(600 * ms)},
		{name: "two cards", job: fakeJob{threads: mebi, bytes: 4 * mebi, hasLongLoop: true}, devices: []fakeMember{card(2*ms, 100*ms), card(2*ms, 100*ms)}, cpu: cpu(5000 * ms), gain: 1.8},
		{name: "a weak card", job: fakeJob{threads: mebi, bytes: 4 * mebi, hasLongLoop: true}, devices: []fakeMember{card(2*ms, 900*ms)}, cpu: cpu(600 * ms), gain: 1.3},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				const settling, settled = 300, 100
				times := func(f *fakeTeam, settling, settled int) [2]time.Duration {
					first := f.run(t, 1)
					f.run(t, settling)
					return [2]time.Duration{first, f.run(t, settled)}
				}
				onCPU, onDevice := times(newFakeTeam(c.job, nil, c.cpu), 1, 1), times(newFakeTeam(c.job, c.devices[:1]), 1, 1)
				team := times(newFakeTeam(c.job, c.devices, c.cpu), settling, settled)
				for i, when := range []string{"at first", "once settled"} {
					ratio := float64(team[i]) / float64(min(onCPU[i], onDevice[i])) * max(c.gain, 1)
					if ratio > 1.05 {
						t.Errorf("%s the team takes %v, the CPU %v and a device %v", when, team[i], onCPU[i], onDevice[i])
					}
				}
				time.Sleep(time.Hour) // for a device that was left behind
			})
		})
	}
}
