package split

import (
	"testing"
	"time"
)

// A simulation runs jobs on a made-up team of a device and the CPU, whose times are given.
type simulation struct {
	*history
	members []*member
}

const simulatedThreads = 1000

// run returns the time of one job, given that of the team and of each member alone.
func (s simulation) run(together time.Duration, alone [2]time.Duration) time.Duration {
	lineup := s.choose(s.members, simulatedThreads)
	elapsed := alone[lineup[0].index]
	if len(lineup) > 1 {
		elapsed = together
	}
	ran := &schedule{job: &job{plan: &plan{threadCount: simulatedThreads, groups: [3]int{simulatedThreads}}}}
	for _, m := range lineup {
		slabs := simulatedThreads * alone[1-m.index] / (alone[0] + alone[1])
		ran.workers = append(ran.workers, &worker{member: m, state: idle, done: spans{{to: int(slabs)}}, pacedTime: elapsed})
	}
	s.record(ran, elapsed)
	return elapsed
}

func TestTheFastestLineupIsFoundAndFollowed(t *testing.T) {
	s := simulation{history: newHistory(2), members: []*member{{index: 0}, {index: 1}}}
	const ms = time.Millisecond
	for _, phase := range []struct {
		name     string
		together time.Duration
		alone    [2]time.Duration
		settling int
	}{
		{name: "they slow each other down", together: 13 * ms, alone: [2]time.Duration{10 * ms, 12 * ms}, settling: 6},
		{name: "the device slows down", together: 14 * ms, alone: [2]time.Duration{90 * ms, 12 * ms}, settling: 4},
		{name: "they help each other", together: 6 * ms, alone: [2]time.Duration{10 * ms, 12 * ms}, settling: 100},
	} {
		for range phase.settling {
			s.run(phase.together, phase.alone)
		}
		const runs = 500
		var total time.Duration
		for range runs {
			total += s.run(phase.together, phase.alone)
		}
		if best := min(phase.together, phase.alone[0], phase.alone[1]); total/runs > best*102/100 {
			t.Errorf("when %s, a run takes %v, and the best lineup %v", phase.name, total/runs, best)
		}
	}
}

func TestADeviceThatTheTeamNeverUsesIsTriedAlone(t *testing.T) {
	h := newHistory(2)
	members := []*member{{index: 0, device: new(deviceMember)}, {index: 1}}
	j := &job{plan: &plan{threadCount: simulatedThreads, groups: [3]int{simulatedThreads}}}
	var lineup []*member
	for range 300 {
		lineup = h.choose(members, simulatedThreads)
		last := lineup[len(lineup)-1]
		elapsed := time.Duration(10+5*last.index) * time.Millisecond
		workers := []*worker{{member: members[0], state: out}, {member: last, state: idle, done: spans{j.all()}, pacedTime: elapsed}}
		h.record(&schedule{job: j, workers: workers[2-len(lineup):]}, elapsed)
	}
	if len(lineup) != 1 || lineup[0] != members[0] {
		t.Errorf("the lineup has %d members, and starts with member %d", len(lineup), lineup[0].index)
	}
}
