import { Config } from '@warrant/platform';
import { openDatabase } from '@warrant/store';

/** Opening the database migrates it. */
export async function migrateCommand(): Promise<void> {
  const database = await openDatabase(new Config(process.env).databaseLocation);
  await database.close();
  console.log('The database is up to date.');
}
