extends RefCounted
## The signals that a step has raised. They are emitted last of all, and from here, because a
## handler may free any node, the world included.

## The numbers that AmbleSimulation.get_events gives for each event.
enum Column { KIND, AGENT, TAG, ORDER, LINK, IS_BACKWARDS, COUNT }

const Level := preload("level.gd")
const Roster := preload("roster.gd")

## True while handlers run. The map is not made again meanwhile, as that changes every id.
var is_delivering := false

var _letters: Array[Letter] = []


func post(member: AmbleWalkers, index: int, emit: Callable) -> void:
	var letter := Letter.new()
	letter.member = member.get_instance_id()
	letter.index = index
	letter.agent = member._agent(index)
	letter.emit = emit
	_letters.append(letter)


func post_events(level: Level, roster: Roster) -> void:
	var events := level.simulation.get_events()
	for row: int in range(0, events.size(), Column.COUNT):
		var member := roster.owner_of(events[row + Column.TAG])
		var index := Roster.index_in(events[row + Column.TAG])
		if not member or member._agent(index) != events[row + Column.AGENT]:
			continue
		var kind := events[row + Column.KIND] as AmbleWalkers.Event
		member._note_event(index, kind)
		var link := {}
		if kind == AmbleWalkers.Event.LINK_ENTERED:
			var is_backwards := events[row + Column.IS_BACKWARDS] != 0
			link = level.describe_link(events[row + Column.LINK], is_backwards, member._is_2d())
		elif kind == AmbleWalkers.Event.CRUSHED:
			member._set_agent(index, 0)
		for emit: Callable in member._signals_for(index, kind, events[row + Column.ORDER], link):
			post(member, index, emit)


## Those whom an earlier handler has removed hear nothing.
func deliver() -> void:
	var letters := _letters
	_letters = []
	is_delivering = true
	for letter: Letter in letters:
		var member := instance_from_id(letter.member) as AmbleWalkers
		if member and member._world and member._agent(letter.index) == letter.agent:
			letter.emit.call()
	is_delivering = false


class Letter:
	var member: int
	var index: int
	var agent: int
	var emit: Callable
