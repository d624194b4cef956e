"""From a ball's measurements and its game to what the trees and the network see."""
