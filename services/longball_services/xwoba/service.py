import asyncio

from longball.xwoba.release import load_release
from longball.xwoba.scoring import warm_up
from longball_services.runtime.context import Context
from longball_services.runtime.projection.transaction import Projection
from longball_services.xwoba.contacts_view import ContactsView


async def run(context: Context) -> None:
    release = load_release(context.settings.models_dir, context.settings.xwoba_model)
    await asyncio.to_thread(warm_up, release)
    contacts = Projection(context, ContactsView(context.redis, release, context.settings.home))
    await contacts.serve(
        owns=["longball.balls"], also_reads=["longball.games", "longball.weather", "longball.roof"]
    )
