from longball_services.runtime.context import Context
from longball_services.runtime.projection.board_view import BoardView
from longball_services.runtime.projection.transaction import Projection


async def run(context: Context) -> None:
    board = Projection(context, BoardView(context.redis))
    # A ball in play shows that a start was real, so that a later `scheduled` cannot undo it.
    await board.serve(owns=["longball.weather", "longball.roof"], also_reads=["longball.balls"])
