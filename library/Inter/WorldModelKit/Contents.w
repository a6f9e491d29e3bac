Title: WorldModelKit

Sections
	World
