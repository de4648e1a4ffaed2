import PagerProcess
import PagerSystem

Platform.limitHeaps()
exit(CommandLineTool.run(CommandLine.arguments, environment: ChildProcess.environment))
